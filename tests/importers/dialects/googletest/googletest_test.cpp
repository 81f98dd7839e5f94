#include "app/usecases/results/stored_runs.h"
#include "importers/dialects/googletest/case_device.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

TEST(GoogleTestDevices, AParameterThatIsOneDeviceGivesTheColumnAndTheRow)
{
    const std::vector<std::pair<CaseWithParameters, std::string>> table{
        {{"Ops/1", "Add", "k::CudaDevice", ""}, "Ops Add[cuda]"},
        {{"My/Ops/3", "Add", "Pair<CPUContext, float>", ""}, "My/Ops/Pair,float Add[cpu]"},
        {{"Ops/Cuda", "Add", "Executor", ""}, "Ops Add[cuda]"},
        {{"All/Ops", "Add/1", "", "\"cuda\""}, "All/Ops Add[cuda]"},
        {{"All/Ops", "Add/5", "", "(\"xpu\", 3)"}, "All/Ops Add/3[xpu]"},
        {{"All/Ops", "Add/2", "", "cuda:1"}, "All/Ops Add/1[cuda]"},
        {{"All/Ops", "Add/0", "", "0x55d0c0 pointing to \"cpu\""}, "All/Ops Add[cpu]"},
        {{"All/Ops", "Add/f32_cuda", "", "4-byte object <01-00 00-00>"}, "All/Ops Add/f32[cuda]"},
        {{"CUDA/Ops", "Add/0", "", "4-byte object <01-00 00-00>"}, "Ops Add/0[cuda]"},
        {{"All/Copy", "Run/0", "", "(\"cpu\", \"cuda\")"}, ""},
        {{"All/Ops", "Add/no_cuda", "", "false"}, ""},
        {{"All/Logs", "Parse/0", "", "\"cpu is busy\""}, ""},
        {{"Ops/0", "Add", "cuda::std::complex<float>", ""}, ""},
        {{"Ops/0", "Add", "Lazy", ""}, ""},
        {{"CudaOps", "cuda", "", ""}, ""},
    };
    for (const auto& [reported, expected] : table) {
        const auto row = googletest::spellDevice(reported);
        EXPECT_EQ(row ? row.className + " " + row.name : "", expected);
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

std::string reportOfTypedAndValued(const std::string& onCuda, bool withParameters = true)
{
    const auto testcase = [&](const std::string& names, const std::string& parameter,
                              const std::string& body = "") {
        return "<testcase file=\"/ci/a_test.cc\" " + names + (withParameters ? parameter : "") + ">"
               + body + "</testcase>";
    };
    return "<testsuite name=\"All\">"
           + testcase("classname='Ops/0' name='Add'", " type_param='Cpu'")
           + testcase("classname='Ops/1' name='Add'", " type_param='Cuda'", onCuda)
           + testcase("classname='All/Fit' name='Run/0'", " value_param='(cpu, 3)'")
           + testcase("classname='All/Fit' name='Run/1'", " value_param='(cuda, 3)'", onCuda)
           + testcase("classname='All/Fit' name='Run/2'", " value_param='(cuda, 3)'")
           + "</testsuite>";
}

TEST_F(GoogleTestSources, TypedAndValueParametersAreColumnsAndKeepTheirReportedNames)
{
    m_checkout.commit({{"a_test.cc", "TYPED_TEST(Ops, Add) {}\nTEST_P(Fit, Run) {}\n"}});
    m_folder.write("head/a.xml", reportOfTypedAndValued("<failure message='wrong'/>"));
    // As a release that did not look at parameters stored it.
    m_folder.write("base/a.xml", reportOfTypedAndValued("", false));
    for (const std::string run : {"base", "head"})
        ASSERT_EQ(crosshatch({"import", m_folder / run, "--run", run}).status, 0);

    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "head")),
                UnorderedElementsAre("Add cpu pass", "Add cuda fail", "Run/3 cpu pass",
                                     "Run/3 cuda fail", "Run/2 cuda pass"));
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "base", "head")),
                UnorderedElementsAre("Add cuda regression", "Run/3 cuda regression"));
    EXPECT_THAT(crosshatch({"reproduce", "head"}).out,
                AllOf(HasSubstr("Ops/1.Add"), HasSubstr("All/Fit.Run/1")));
    EXPECT_THAT(ask({"patch", "skip", "head"}).out,
                AllOf(HasSubstr("+-Ops/1.Add"), HasSubstr("+-All/Fit.Run/1")));
}

TEST_F(GoogleTestSources, TheSkipOfOneDevicesCaseIsTraced)
{
    m_checkout.commit(
        {{"a_test.cc", "TYPED_TEST(Ops, Add) { Need(); }\nTEST_P(Fit, Run) { Need(); }\n"
                       "void Need() { if (x) GTEST_SKIP(); }\n"}});
    m_folder.write("head/a.xml",
                   reportOfTypedAndValued("<skipped message='/ci/a_test.cc:3&#x0A;'/>"));
    crosshatch({"import", m_folder / "head", "--run", "head"});

    EXPECT_THAT(ask({"why", "head", "--device", "cuda"}).out,
                AllOf(HasSubstr("a_test.cc:3"), Not(HasSubstr("not resolved"))));
}

} // namespace
} // namespace crosshatch
