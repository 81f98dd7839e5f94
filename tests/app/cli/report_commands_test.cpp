#include "app/usecases/results/notes.h"
#include "models/domain/text.h"
#include "models/triage/cell_keys.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class ReportCommands : public StoreTest {
protected:
    void importFailure(const std::string& name, const std::string& message)
    {
        const auto id = "test_a.py::T::" + name;
        m_matrix = comparisonOf({{"cuda", {{id}}}, {"xpu", {{id, Outcome::Fail, message}}}},
                                {{"cuda", {{id}, {"test_a.py::T::test_new"}}},
                                 {"xpu", {{id, Outcome::Fail, message}}}});
    }

    std::string print(const std::string& command, const std::string& format) const
    {
        std::vector<std::string> arguments{command, "base", "head", "--format", format};
        if (command == "gap" || command == "clusters")
            arguments.erase(arguments.begin() + 1);
        const Finished finished = crosshatch(arguments);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out;
    }

    MatrixPtr m_matrix;
};

TEST_F(ReportCommands, ShowNotesInEveryReportAndFormat)
{
    importFailure("test_a", "boom");
    const std::array notes{Note{keyOf(*m_matrix, cellNamed(*m_matrix, "test_a", "xpu")),
                                {"known", "", "needs a kernel"},
                                1}};
    storeNotes(m_store, notes);

    for (const char* command : {"diff", "review", "gap", "clusters"}) {
        for (const char* format : {"table", "jsonl", "csv", "markdown", "html"})
            EXPECT_THAT(print(command, format), HasSubstr("needs a kernel"))
                << command << " " << format;
    }
}

TEST_F(ReportCommands, KeepNamesAndMessagesAsText)
{
    importFailure("test_a[<b>|`x]", "=cmd <img src=x> @someone #12");

    EXPECT_THAT(print("report", "html"),
                AllOf(Not(HasSubstr("<b>")), Not(HasSubstr("<img")), HasSubstr("&#60;img")));
    EXPECT_THAT(print("diff", "csv"), HasSubstr(",'=cmd"));
    importBundle("green", {{"xpu", {{"test_a.py::T::test_a[<b>|`x]"}}}});
    EXPECT_THAT(crosshatch({"review", "green", "head", "--format", "markdown"}).out,
                HasSubstr("`regression` test_a\\[\\<b\\>|\\`x\\] of T on xpu"));
    EXPECT_THAT(
        print("diff", "markdown"),
        HasSubstr("| `` T::test_a[<b>\\|`x] `` | fail | fail | `=cmd <img src=x> @someone #12` |"));
    EXPECT_THAT(print("clusters", "markdown"), HasSubstr("\\<img src=x\\> `@someone` `#"));
}

TEST_F(ReportCommands, StartNoFormulaWhateverASpreadsheetSplitsAt)
{
    importFailure("test_a", "＝1; =2\n@3, 4-5");

    EXPECT_THAT(print("diff", "csv"), HasSubstr(",\"'＝1;' =2\n'@3, 4-5\","));
}

TEST_F(ReportCommands, ShowWhatWouldReverseTheirText)
{
    importFailure("test_a", std::string("a\xE2\x80") + "\xAE");

    EXPECT_THAT(print("diff", "html"), HasSubstr("a\\u202e"));
}

TEST_F(ReportCommands, FitACommentHoweverMuchFails)
{
    ReportedCases cases;
    for (int number = 0; number < 400; ++number) {
        const auto word = "w" + std::to_string(number);
        cases.push_back({"test_a.py::T::test_" + word + std::string(150, 'n'), Outcome::Fail,
                         word + " " + std::string(300, '*')});
    }
    comparisonOf({{"cpu", cases}}, {{"cpu", cases}});

    const auto markdown = print("report", "markdown");

    EXPECT_LE(markdown.size(), 60'000U);
    EXPECT_THAT(markdown, AllOf(HasSubstr("more sections"), HasSubstr("## Failure clusters")));
    EXPECT_EQ(split(print("review", "jsonl"), "\n").size(), 400U);
}

TEST_F(ReportCommands, GateOnWhatTheyPrint)
{
    importFailure("test_a", "boom");

    EXPECT_EQ(
        crosshatch({"review", "base", "head", "--fail-on", "lost-guard,broken-at-base"}).status, 1);
    EXPECT_EQ(crosshatch({"review", "base", "head", "--fail-on", "lost-guard"}).status, 0);
    EXPECT_EQ(
        crosshatch({"review", "base", "head", "--fail-on", "broken-at-base", "--device", "cuda"})
            .status,
        0);
    EXPECT_EQ(crosshatch({"review", "base", "head", "--fail-on", "added"}).status, 2);
    EXPECT_EQ(crosshatch({"report", "base", "head", "--fail-on", "added", "-o", m_folder / "r.md"})
                  .status,
              1);
    EXPECT_THAT(contentsOf(m_folder / "r.md"), HasSubstr("test_new"));
}

TEST_F(ReportCommands, ListTheNewFailuresThatNoFindingAccountsFor)
{
    const auto with = [](Outcome outcome) {
        return Jobs{{"cuda", {{"test_a.py::T::test_a", outcome}}},
                    {"xpu", {{"test_a.py::T::test_b", outcome}}}};
    };
    comparisonOf(with(Outcome::Pass), with(Outcome::Fail));

    EXPECT_THAT(crosshatch({"review", "base", "head", "--device", "xpu"}).out,
                AllOf(HasSubstr("[regression] test_b of T on xpu"), HasSubstr("T::test_b"),
                      Not(HasSubstr("T::test_a"))));
}

TEST_F(ReportCommands, TakeADashForStandardOutput)
{
    importFailure("test_a", "boom");

    EXPECT_THAT(crosshatch({"diff", "base", "head", "-o", "-"}).out,
                HasSubstr("test_a.py::T::test_a"));
}

TEST_F(ReportCommands, TakeTheirFormatFromTheFileUnlessItIsGiven)
{
    importFailure("test_a", "boom");

    crosshatch({"diff", "base", "head", "-o", m_folder / "a.html"});
    crosshatch({"diff", "base", "head", "-o", m_folder / "b.html", "--format", "csv"});

    EXPECT_THAT(contentsOf(m_folder / "a.html"), testing::StartsWith("<!DOCTYPE html>"));
    EXPECT_THAT(contentsOf(m_folder / "b.html"), testing::StartsWith("test,device,"));
}

TEST_F(ReportCommands, WarnOfAFilterThatKeepsNothing)
{
    importFailure("test_a", "boom");

    EXPECT_THAT(crosshatch({"review", "base", "head", "--filter", "tset_a"}).err,
                HasSubstr("no result matches"));
    EXPECT_THAT(crosshatch({"review", "base", "head", "--filter", "test_a"}).err, IsEmpty());
}

TEST_F(ReportCommands, GiveTheGapAsNumbersOrCells)
{
    importFailure("test_a", "boom");

    EXPECT_THAT(print("gap", "csv"), HasSubstr("\nxpu,cuda,device,,2,2,1,0,0,1,,0,0,,\n"));
    EXPECT_THAT(crosshatch({"gap", "head", "--cells", "--format", "jsonl"}).out,
                HasSubstr(R"("name":"test_new","reference":"cuda","outcome":null)"));
}

TEST_F(ReportCommands, FindNoChangeButOldFailuresBetweenARunAndItself)
{
    ReportedCases cases;
    for (const Outcome outcome : reportedOutcomes)
        cases.push_back({"test_a.py::T::test_" + std::string(nameOf(outcome)), outcome, "why"});
    importBundle("same", {{"cpu", cases}});

    const auto diff = crosshatch({"diff", "same", "same", "--format", "jsonl"}).out;

    EXPECT_THAT(split(diff, "\n"),
                ElementsAre(HasSubstr("still-failing"), HasSubstr("still-failing")));
}

TEST_F(ReportCommands, TakeTheRedCellsForHistoryAndReproduce)
{
    importFailure("test_a", "boom");

    EXPECT_EQ(crosshatch({"reproduce", "head"}).out,
              "PYTORCH_TESTING_DEVICE_ONLY_FOR=xpu python -m pytest test_a.py::T::test_a\n");
    EXPECT_THAT(crosshatch({"history", "head"}).out, HasSubstr("First red in base"));
}

} // namespace
} // namespace crosshatch
