#include "tests/app/gui/window_test.h"
#include "views/parts/record_view.h"

#include <string>

namespace crosshatch {
namespace {

class Priorities : public WindowTest {
protected:
    /// Succeeds once the list has exactly those texts in the columns.
    testing::AssertionResult lists(std::initializer_list<int> columns,
                                   const std::string& expected) const
    {
        std::string listed;
        const bool holds = eventually([&] {
            const RecordModel& model = part<RecordView>().records();
            QStringList texts;
            for (int row = 0; row < model.rowCount(); ++row) {
                for (const int column : columns)
                    texts << model.index(row, column).data().toString();
            }
            listed = texts.join('|').toStdString();
            return !model.isBusy() && listed == expected;
        });
        return holds ? testing::AssertionSuccess() : testing::AssertionFailure() << listed;
    }
};

TEST_F(Priorities, GapOpensOnTheKernelsThatBlockMostTests)
{
    const auto lacking = [](const std::string& name, const std::string& kernel) {
        return ReportedCase{"test_a.py::TXPU::test_" + name, Outcome::Fail,
                            "Could not run 'aten::" + kernel
                                + "' with arguments from the 'XPU' backend"};
    };
    open({writeBundle("run",
                      {{"cpu", {{"test_a.py::TCPU::test_a_cpu"}, {"test_b.py::TCPU::test_c_cpu"}}},
                       {"xpu",
                        {lacking("a_xpu", "abs"), lacking("b_xpu_int8", "sort"),
                         lacking("b_xpu_bool", "sort")}}})});
    trigger("goToGap");

    EXPECT_TRUE(lists({0, 1, 2}, "2|aten::sort|bool, int8|1|aten::abs|"));
    EXPECT_TRUE(shows("summary", "xpu lacks 2 kernels, for 3 tests."));
    EXPECT_TRUE(shows("summary", "Not counted: 1 test in 1 file"));
    trigger("showInMatrix");
    EXPECT_THAT(keptCells(), ElementsAre("test_b_bool xpu", "test_b_int8 xpu"));
    trigger("back");
    choose("gapAxis", "file");
    EXPECT_TRUE(lists({0, 1}, "1|test_a.py"));
}

TEST_F(Priorities, SkipsOpenOnTheWidestSiteThatActs)
{
    const ScratchRepository repository;
    const auto commit = repository.commit({{"test_a.py", R"(import unittest
class A(unittest.TestCase):
    @unittest.skipIf(unknown(), "slow")
    def test_a(self): pass
    @unittest.skip("idle")
    def test_idle(self): pass
    def test_call(self): self.skipTest("later")
@unittest.skip("slow")
class B(unittest.TestCase):
    def test_b(self): pass
    def test_c(self): pass
    def test_d(self): pass
)"},
                                           {"test/dynamo_skips/A.test_a", ""}});
    const auto skipped = [](const std::string& id, const char* reason = "slow") {
        return ReportedCase{"test_a.py::" + id, Outcome::Skip, reason};
    };
    open({writeBundle("run", {{"cpu",
                               {skipped("A::test_a"), skipped("B::test_b"), skipped("B::test_c"),
                                skipped("B::test_d")}},
                              {"xpu", {skipped("A::test_a"), skipped("A::test_call", "later")}}})},
         repository.path());
    trigger("goToSkips");

    ASSERT_TRUE(lists({0, 5}, "test_a.py:8|3|test_a.py:3|2|test_a.py:7|1"));
    EXPECT_TRUE(lists({2}, "all|cpu, xpu|all"));
    choose("siteDevice", "xpu");
    ASSERT_TRUE(lists({0, 5}, "test_a.py:3|1|test_a.py:7|1"));
    EXPECT_TRUE(shows("origin", commit.substr(0, 10)));
    choose("siteDevice", "All");
    choose("siteGrouping", "Reason");
    EXPECT_TRUE(lists({0, 1, 2}, "slow|2|5|later|1|1"));
    choose("siteAge", "Under 30 days");
    EXPECT_TRUE(lists({0}, ""));
    choose("siteAge", "Over a year");
    choose("siteGrouping", "File");
    EXPECT_TRUE(lists({0, 1, 2}, "test_a.py|3|6"));
    choose("siteGrouping", "Nothing");
    choose("shownSites", "All in the sources");
    choose("siteKind", "decorator");
    EXPECT_TRUE(lists({0, 5}, "test_a.py:3|2|test_a.py:5|0"));
    choose("siteKind", "Any");
    choose("siteMode", "dynamo");
    EXPECT_TRUE(lists({2, 3}, "dynamo|A.test_a"));
}

} // namespace
} // namespace crosshatch
