#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/store/note_table.h"
#include "models/store/store.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class EditingRuns : public StoreTest {
protected:
    std::vector<std::string> cellsOf(const std::string& run) const
    {
        return outcomesIn(*loadMatrix(m_store, "", run));
    }

    const ReportedCases m_failing{{"test_a.py::T::test_a", Outcome::Fail}};
};

TEST_F(EditingRuns, ARunIsRenamedUnlessTheNameIsTaken)
{
    importBundle("one", {{"cpu", m_failing}});
    importBundle("two", {{"xpu", m_failing}});

    EXPECT_EQ(crosshatch({"rename", "one", "first"}).status, 0);

    EXPECT_THAT(cellsOf("first"), ElementsAre("test_a cpu fail"));
    EXPECT_THAT(errorOf([&] { renameRun(m_store, "two", "first"); }), HasSubstr("already"));
    EXPECT_THAT(errorOf([&] { renameRun(m_store, "two", " "); }), HasSubstr("needs a name"));
}

TEST_F(EditingRuns, OneUnknownNameDeletesNothing)
{
    importBundle("one", {{"cpu", m_failing}});

    EXPECT_EQ(crosshatch({"delete", "one", "other"}).status, 2);
    EXPECT_EQ(listRuns(m_store).size(), 1U);
    EXPECT_EQ(crosshatch({"delete", "one"}).status, 0);
    EXPECT_THAT(listRuns(m_store), IsEmpty());
}

TEST_F(EditingRuns, NamingAColumnAfterItsDevicePutsItsTestsOnTheSharedRowsWithTheirNotes)
{
    importBundle("head", {{"cpu", {{"test_a.py::TestACPU::test_a_cpu"}}},
                          {"nightly", {{"test_a.py::TestAACME::test_a_acme", Outcome::Fail}}}});
    saveNotes(
        Store(m_store).database(),
        std::vector<Note>{{{"test_a.py", "", "TestAACME", "test_a_acme", "default"}, {"known"}}});

    EXPECT_EQ(renameColumn(m_store, "head", "Default", "acme"), NameEdit::Renamed);

    EXPECT_THAT(cellsOf("head"), UnorderedElementsAre("test_a cpu pass", "test_a acme fail"));
    EXPECT_THAT(loadNotes(Store(m_store).database()),
                Contains(Note{{"test_a.py", "", "TestA", "test_a", "acme"}, {"known"}}));
}

TEST_F(EditingRuns, AMergedColumnStaysMergedWhenItsReportsComeAgain)
{
    const Jobs jobs{{"cuda", m_failing}, {"rocm", {{"test_a.py::T::test_b"}}}};
    importBundle("head", jobs);

    EXPECT_EQ(renameColumn(m_store, "head", "cuda", "rocm"), NameEdit::Merged);

    EXPECT_EQ(importBundle("head", jobs).addedReports, 0U);
    EXPECT_THAT(cellsOf("head"), ElementsAre("test_a rocm fail", "test_b rocm pass"));
}

TEST_F(EditingRuns, RunsNamesColumnsAsTheOtherCommandsDo)
{
    importBundle("head", {{"cpu", m_failing}});
    importRuns(m_store, {{{writeBundle("more", {{"x", m_failing}})}, "head", "cpu/asan"}});

    EXPECT_THAT(crosshatch({"runs", "--device", "CPU"}).out,
                AllOf(HasSubstr("cpu"), Not(HasSubstr("asan"))));
    EXPECT_THAT(crosshatch({"runs", "--device", "xpu"}).err, HasSubstr("no column \"xpu\""));
}

} // namespace
} // namespace crosshatch
