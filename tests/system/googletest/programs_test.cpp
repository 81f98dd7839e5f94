#include "app/usecases/results/stored_runs.h"
#include "app/usecases/sources/sources.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

/// Builds a real GoogleTest program, and runs it on two pretended devices.
class GoogleTestProgram : public StoreTest {
protected:
    GoogleTestProgram()
    {
        std::filesystem::copy(sourcePath("tests/fixtures/googletest"), m_checkout.path());
        m_first = m_checkout.commit({});
        build();
        runSuite("head");
    }

    std::string shell(const std::string& script) const
    {
        return runProgram({"env", "-C", m_checkout.path(),
                           "GTEST_PROGRAM=" + (m_folder / "ops").string(), "sh", "-c", script})
            .out;
    }

    void build() const
    {
        EXPECT_EQ(shell("c++ ops_test.cc -lgtest -lgtest_main -o $GTEST_PROGRAM"), "");
    }

    void runSuite(const std::string& run) const
    {
        shell(
            "for device in cpu cuda; do TEST_DEVICE=$device $GTEST_PROGRAM "
            "--gtest_filter=-$(sed -n 's/^-\\([^ ]*\\).*/\\1/p' gtest.$device.filter | paste -sd:) "
            "--gtest_output=xml:"
            + (m_folder / run).string() + "/$device/ops.xml; done");
        EXPECT_EQ(crosshatch({"import", m_folder / run, "--run", run}).status, 0);
    }

    Finished ask(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.end(), {"--repo", m_checkout.path()});
        return crosshatch(arguments);
    }

    ScratchRepository m_checkout;
    std::string m_first;
};

TEST_F(GoogleTestProgram, EachSkipHasItsLineAndItsCommit)
{
    auto text = contentsOf(m_checkout / "ops_test.cc");
    text.replace(text.find("(Ops, DISABLED_Off)"), 6, "( Ops,");
    m_checkout.commit({{"ops_test.cc", text}}, "Reformat");
    const auto matrix = loadMatrix(m_store, "", "head");
    Sources sources({m_checkout.path()}, matrix.get());
    std::set<std::string> causes;
    for (CellAddress at; at.row < matrix->rowCount(); ++at.row) {
        for (at.column = 0; at.column < matrix->columnCount(); ++at.column) {
            if (matrix->after(at).outcome != Outcome::Skip)
                continue;
            Explanation why = sources.explain(*matrix, at, {});
            sources.addOrigins(why, {});
            ASSERT_THAT(why.causes, Not(IsEmpty())) << why.unresolved;
            EXPECT_EQ(why.causes[0].confidence, Confidence::Certain);
            EXPECT_EQ(why.causes[0].origin.commit.id, m_first);
            causes.insert(matrix->reported(at).name + " " + why.causes[0].site.location.place());
        }
    }
    EXPECT_THAT(causes, UnorderedElementsAre("DISABLED_Off ops_test.cc:6", "Twice ops_test.cc:11",
                                             "Twice ops_test.cc:14", "Macro ops_test.cc:17",
                                             "Helper device.h:31", "Wait device.h:24",
                                             "Replay ops_test.cc:23", "Fit/0 ops_test.cc:29",
                                             "DISABLED_Round ops_test.cc:34"));
}

TEST_F(GoogleTestProgram, RedCasesAreRerunAndFilteredOutAlone)
{
    const auto rerun = shell("export TEST_DEVICE=cuda\n" + crosshatch({"reproduce", "head"}).out);
    EXPECT_THAT(rerun, AllOf(HasSubstr("Running 2 tests"), HasSubstr("2 FAILED TESTS")));

    m_checkout.apply(ask({"patch", "skip", "head", "--reason", "Fails on cuda"}).out);
    runSuite("patched");
    EXPECT_THAT(changesIn(*loadMatrix(m_store, "head", "patched")),
                UnorderedElementsAre("WrongOnCuda cuda vanished", "Fit/1 cuda vanished"));

    m_checkout.apply(ask({"patch", "unskip", "patched", "--site", "gtest.cuda.filter:1"}).out);
    EXPECT_EQ(contentsOf(m_checkout / "gtest.cuda.filter"),
              "-Small/Sizes.Fit/1  # Fails on cuda\n");
}

TEST_F(GoogleTestProgram, UnskipLeavesOnlyWhatOtherTestsMayShare)
{
    const Finished patch = ask({"patch", "unskip", "head", "--filter", "cpu:skip or cuda:skip"});
    m_checkout.apply(patch.out);
    build();
    runSuite("patched");
    auto skipped = outcomesIn(*loadMatrix(m_store, "", "patched"));
    std::erase_if(skipped, [](const std::string& cell) { return !cell.ends_with(" skip"); });
    EXPECT_THAT(skipped, UnorderedElementsAre("Helper cuda skip", "Wait cpu skip")) << patch.err;
    EXPECT_THAT(patch.err, HasSubstr("device.h:24 lies in a fixture or a helper"));
}

} // namespace
} // namespace crosshatch
