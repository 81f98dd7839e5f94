#include "importers/dialects/googletest/case_device.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

TEST(GoogleTestDevices, AParameterThatIsOneDeviceGivesTheColumnAndTheRow)
{
    const std::vector<std::pair<googletest::ReportedCase, std::string>> table{
        {{"Ops/1", "Add", "k::CudaDevice", ""}, "cuda Ops Add"},
        {{"My/Ops/3", "Add", "Pair<CPUContext, float>", ""}, "cpu My/Ops/Pair,float Add"},
        {{"Ops/Cuda", "Add", "Executor", ""}, "cuda Ops Add"},
        {{"All/Ops", "Add/1", "", "\"cuda\""}, "cuda All/Ops Add"},
        {{"All/Ops", "Add/5", "", "(\"xpu\", 3)"}, "xpu All/Ops Add/3"},
        {{"All/Ops", "Add/2", "", "cuda:1"}, "cuda All/Ops Add/1"},
        {{"All/Ops", "Add/0", "", "0x55d0c0 pointing to \"cpu\""}, "cpu All/Ops Add"},
        {{"All/Ops", "Add/f32_cuda", "", "4-byte object <01-00 00-00>"}, "cuda All/Ops Add/f32"},
        {{"CUDA/Ops", "Add/0", "", "4-byte object <01-00 00-00>"}, "cuda Ops Add/0"},
        {{"All/Copy", "Run/0", "", "(\"cpu\", \"cuda\")"}, ""},
        {{"All/Ops", "Add/no_cuda", "", "false"}, ""},
        {{"All/Logs", "Parse/0", "", "\"cpu is busy\""}, ""},
        {{"Ops/0", "Add", "cuda::std::complex<float>", ""}, ""},
        {{"Ops/0", "Add", "Lazy", ""}, ""},
        {{"CudaOps", "cuda", "", ""}, ""},
    };
    for (const auto& [reported, expected] : table) {
        const auto row = googletest::deviceOfCase(reported);
        EXPECT_EQ(row ? row->device + " " + row->className + " " + row->name : "", expected);
    }
}

class GoogleTestSources : public StoreTest {
protected:
    Finished ask(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.end(), {"--repo", m_checkout.path()});
        return crosshatch(arguments);
    }

    void importCase(const std::string& element) const
    {
        m_folder.write("run/cuda/a.xml",
                       "<testsuite name=\"A\"><testcase classname=\"A\" name=\"B\" "
                       "file=\"/ci/a_test.cc\">"
                           + element + "</testcase></testsuite>");
        crosshatch({"import", m_folder / "run", "--run", "head"});
    }

    ScratchRepository m_checkout;
};

TEST_F(GoogleTestSources, LintFindsFaultsOfSkipsAndLists)
{
    m_checkout.commit({{"a_test.cc", "TEST(A, DISABLE_B) {\n GTEST_SKIP();\n GTEST_SKIP();\n}\n"},
                       {"a.filter", "-A.*\n-A.Add\n-Suite\n"}});
    EXPECT_THAT(ask({"lint"}).out,
                AllOf(HasSubstr("DISABLE_B runs"), HasSubstr("line 2 always skips"),
                      HasSubstr("A.* at line 1 already covers"), HasSubstr("write Suite.*")));
}

TEST_F(GoogleTestSources, ASuiteThatSkipsIsReportedAtTheLineOfItsTest)
{
    m_checkout.commit(
        {{"a_test.cc", "struct A : testing::Test {\n"
                       "  static void SetUpTestSuite() { if (x) GTEST_SKIP() << \"no\"; }\n"
                       "};\nTEST_F(A, B) {\n  if (y) GTEST_SKIP();\n}\n"}});
    importCase("<skipped message=\"/ci/a_test.cc:4&#x0A;\"/>");
    EXPECT_THAT(ask({"why", "head"}).out, AllOf(HasSubstr("a_test.cc:2"), HasSubstr("certain")));
}

TEST_F(GoogleTestSources, UnskipKeepsAConditionThatMayDoWork)
{
    m_checkout.commit({{"a_test.cc", "TEST(A, B) {\n  if (!Init()) GTEST_SKIP();\n}\n"}});
    importCase("<skipped message=\"/ci/a_test.cc:2&#x0A;\"/>");
    EXPECT_THAT(ask({"patch", "unskip", "head", "--filter", "B"}).out,
                HasSubstr("+  if (!Init()) {}\n"));
}

TEST_F(GoogleTestSources, AFlagFileGrowsOnItsLine)
{
    m_checkout.commit({{"a_test.cc", "TEST(A, B) {}\n"}, {"gtest.flags", "--gtest_filter=-C.D\n"}});
    importCase("<failure message=\"wrong\"/>");
    EXPECT_THAT(ask({"patch", "skip", "head"}).out, HasSubstr("+--gtest_filter=-C.D:A.B\n"));
}

} // namespace
} // namespace crosshatch
