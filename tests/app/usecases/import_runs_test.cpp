#include "app/usecases/results/stored_runs.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Importing : public StoreTest {
protected:
    std::vector<std::string> storedRuns() const
    {
        std::vector<std::string> names;
        for (const RunInfo& run : listRuns(m_store))
            names.push_back(run.name);
        return names;
    }

    const Jobs m_passing{{"cpu", {{"test_a.py::T::test_a"}}}};
    const Jobs m_failing{{"cpu", {{"test_a.py::T::test_a", Outcome::Fail}}}};
};

TEST_F(Importing, TheSameReportsAgainChangeNothing)
{
    const auto bundle = writeBundle("nightly", m_failing);
    importRuns(m_store, {{{bundle}}});

    const auto again = importRuns(m_store, {{{bundle / "."}}}).front();

    EXPECT_EQ(again.text(), "nightly: 0 reports added, 1 already there");
    EXPECT_THAT(storedRuns(), ElementsAre("nightly"));
}

TEST_F(Importing, NewResultsInTheSamePlaceDoNotOverwriteTheOld)
{
    importRuns(m_store, {{{writeBundle("nightly", m_passing)}}});

    const auto next = importRuns(m_store, {{{writeBundle("nightly", m_failing)}}}).front();

    EXPECT_THAT(changesIn(*loadMatrix(m_store, "nightly", next.run)),
                ElementsAre("test_a cpu regression"));
}

TEST_F(Importing, ANamedRunGrowsByEachImport)
{
    importRuns(m_store, {{{writeBundle("first", m_failing)}, "run"}});
    importRuns(m_store, {{{writeBundle("second", {{"xpu", m_passing.at("cpu")}})}, "run"}});

    const auto matrix = loadMatrix(m_store, "", "run");

    EXPECT_THAT(outcomesIn(*matrix), ElementsAre("test_a cpu fail", "test_a xpu pass"));
    EXPECT_EQ(loadAttempts(m_store, *matrix, {0, 0}).at(0).traceback, "Traceback of test_a");
}

TEST_F(Importing, OneBrokenReportIsNamedAndTheRestIsKept)
{
    m_folder.write("head/cuda/junit.xml", "");
    m_folder.write("head/cpu/coverage.xml", "<coverage/>");

    const auto summary = importBundle("head", m_passing);

    EXPECT_EQ(summary.otherFiles, 1U);
    ASSERT_EQ(summary.warnings.size(), 1U);
    EXPECT_THAT(summary.warnings[0].text(), AllOf(HasSubstr("cuda/junit.xml"), HasSubstr("empty")));
    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "head")), ElementsAre("test_a cpu pass"));
}

TEST_F(Importing, ABadHeadKeepsTheBaseOutToo)
{
    const auto base = writeBundle("base", m_passing);
    const auto head = m_folder.write("notes.txt", "no report");

    EXPECT_THAT(errorOf([&] {
                    importRuns(m_store, {{{base}}, {{head}}});
                }),
                HasSubstr("notes.txt"));
    EXPECT_THAT(storedRuns(), IsEmpty());
}

TEST_F(Importing, CancellingHalfWayStoresNothing)
{
    std::stop_source stop;
    const auto cancel = [&](std::uintmax_t, std::uintmax_t) { stop.request_stop(); };

    EXPECT_THROW(
        importRuns(m_store, {{{writeBundle("head", m_passing)}}}, cancel, stop.get_token()),
        Cancelled);
    EXPECT_THAT(storedRuns(), IsEmpty());
}

TEST_F(Importing, ALinkBackToItsOwnFolderIsReadOnce)
{
    const auto bundle = writeBundle("head", m_passing);
    std::filesystem::create_directory_symlink(bundle, bundle / "cpu/loop");

    EXPECT_EQ(importRuns(m_store, {{{bundle}}}).front().text(), "head: 1 report added");
}

} // namespace
} // namespace crosshatch
