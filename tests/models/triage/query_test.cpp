#include "models/domain/text.h"
#include "models/triage/query/completion.h"
#include "models/triage/query/editing.h"
#include "models/triage/query/saved.h"
#include "models/triage/query/scanner.h"
#include "models/triage/query/selection.h"
#include "tests/support/store_test.h"

#include <filesystem>
#include <random>

namespace crosshatch {
namespace {

class Queries : public StoreTest {
protected:
    std::set<std::string> kept(std::string_view text) const
    {
        std::set<std::string> cells;
        const Query query = withSavedQueries(parseQuery(text), builtInQueries());
        Selection(*m_matrix, {{}, query}).forEachCell([&](CellAddress at) {
            cells.insert(std::string(m_matrix->catalog().name(m_matrix->rows()[at.row].test)) + " "
                         + m_matrix->columns()[at.column].name);
        });
        return cells;
    }

    std::size_t positionOfError(std::string_view text) const
    {
        try {
            kept(text);
        } catch (const QueryError& error) {
            return error.position();
        }
        return std::string::npos;
    }

    static ReportedCases cases(const std::vector<Outcome>& outcomes)
    {
        const std::array names{"add", "cat", "div", "sort"};
        ReportedCases made;
        for (std::size_t test = 0; test < outcomes.size(); ++test)
            made.push_back(
                {std::string("test_ops.py::Ops::") + names[test], outcomes[test], "Bad \"size\""});
        return made;
    }

    MatrixPtr m_matrix = [this] {
        using enum Outcome;
        return comparisonOf(
            {{"cpu", cases({Pass, Pass, Pass, Pass})}, {"xpu", cases({Pass, Pass, Fail})}},
            {{"cpu", cases({Pass, Fail, Pass, Skip})},
             {"cuda", cases({Pass, Error, Pass, Skip})},
             {"xpu", cases({Skip, Fail, Fail})}});
    }();
};

TEST_F(Queries, AColumnTermKeepsTheCellsOfTheColumnsItNames)
{
    EXPECT_THAT(kept("cuda:pass xpu:skip"), ElementsAre("add cuda", "add xpu"));
    EXPECT_THAT(kept("xpu:red"), ElementsAre("cat xpu", "div xpu"));
    EXPECT_THAT(kept("xpu:regression,muted"), ElementsAre("add xpu", "cat xpu"));
    EXPECT_THAT(kept("cuda:pass outcome:red"), ElementsAre("div xpu"));
}

TEST_F(Queries, AWordFindsNamesClassesAndFiles)
{
    m_store = m_folder / "other.db";
    std::filesystem::remove_all(m_folder / "head");
    m_matrix = matrixOf({{"cpu",
                          {{"test_ops_gradients.py::TestBwdCPU::test_fn_cpu"},
                           {"test_nn.py::TestConvCPU::test_bwd_cpu"}}},
                         {"xpu", {{"test_nn.py::TestConvXPU::test_bwd_xpu"}}}});

    EXPECT_THAT(kept("test_ops_gradients device:cpu"), ElementsAre("test_fn cpu"));
    EXPECT_THAT(kept("BWD device:cpu"), ElementsAre("test_bwd cpu", "test_fn cpu"));
    EXPECT_THAT(kept("name:bwd device:cpu"), ElementsAre("test_bwd cpu"));
    EXPECT_THAT(kept("TestConvXPU"), ElementsAre("test_bwd xpu"));
    EXPECT_THAT(kept("not conv device:cpu"), ElementsAre("test_fn cpu"));
}

TEST_F(Queries, QuantifiersCountTheColumnsOfARow)
{
    EXPECT_THAT(kept("outcome:red one(outcome:red)"), ElementsAre("div xpu"));
    EXPECT_THAT(kept("device:cpu count(outcome:fail) >= 2"), ElementsAre("cat cpu"));
    EXPECT_THAT(kept("device:cpu none(outcome:ran)"), ElementsAre("sort cpu"));
    EXPECT_THAT(kept("device:cpu all(outcome:red)"), ElementsAre("cat cpu"));
    EXPECT_THAT(kept("all(outcome:skip)"), IsEmpty()) << "an absent cell is not skipped";
}

TEST_F(Queries, TextIsMatchedInPartWholeOrByExpression)
{
    EXPECT_THAT(kept("device:cpu name~^(ADD|d.v)$"), ElementsAre("add cpu", "div cpu"));
    EXPECT_THAT(kept("device:cpu name=ad,cat"), ElementsAre("cat cpu"));
    EXPECT_THAT(kept("file=test_ops"), IsEmpty());
    EXPECT_THAT(kept("device:cuda before:absent message:\"\"\"size\"\"\" outcome:error"),
                ElementsAre("cat cuda"));
}

using PastedQueries = StoreTest;

TEST_F(PastedQueries, FindATestAsRunnersAndSourcesSpellIt)
{
    ReportedCases cases{{"test/test_b.py::Other::test_out"}};
    for (const std::string op : {"add", "cat", "div"})
        cases.push_back({"test/test_a.py::OpsXPU::test_out_" + op + "_xpu_int8"});
    const auto matrix = matrixOf({{"xpu", cases}});
    const auto count = [&](std::string_view text) {
        return Selection(*matrix, {{}, parseQuery(text)}).resultCount();
    };

    for (const char* text :
         {"file=test/test_a.py", "class=OpsXPU", "class=Ops", "test_out (__main__.OpsXPU)"})
        EXPECT_EQ(count(text), 3U) << text;
    for (const char* text : {"OpsXPU.test_out_add_xpu_int8", "__main__.Other.test_out",
                             "op:torch.add", "op:aten::cat", "op:torch.ops.aten.div"})
        EXPECT_EQ(count(text), 1U) << text;
}

TEST_F(Queries, TheSignsOfOtherSearchBoxesAreRefusedUnlessQuoted)
{
    for (const char* text : {"add -cat", "add !cat", "add c*t", "add “cat”"})
        EXPECT_EQ(positionOfError(text), 4U) << text;
    for (const char* text : {"\"-cat\"", "\"c*t\"", "cat[2*3]", "-1"})
        EXPECT_EQ(positionOfError(text), std::string::npos) << text;
}

TEST_F(Queries, BuiltInOnesFindWhatTheySay)
{
    EXPECT_THAT(kept("saved:one-backend"), ElementsAre("div xpu"));
    EXPECT_THAT(kept("saved:runs-nowhere"), ElementsAre("sort cpu", "sort cuda"));
    EXPECT_THAT(kept("saved:skipped-here"), ElementsAre("add xpu"));
    const std::vector<SavedQuery> loop{{"a", "x or saved:b"}, {"b", "saved:a"}};
    EXPECT_THAT(errorOf([&] { withSavedQueries(parseQuery("saved:a"), loop); }),
                HasSubstr("uses itself"));
}

TEST_F(Queries, AMistakeIsReportedWhereItStands)
{
    EXPECT_EQ(positionOfError("add mps:fail"), 4U);
    EXPECT_EQ(positionOfError("add xpu:fail,skp"), 13U);
    EXPECT_EQ(positionOfError("add name~a[b"), 9U);
    EXPECT_EQ(positionOfError("age>old"), 4U);
    EXPECT_EQ(positionOfError("count(add) add"), 11U);
    EXPECT_EQ(positionOfError("add author:ada"), 4U) << "there is no repository";
    EXPECT_EQ(positionOfError("add saved:unknown"), 4U);
}

/// A query, and the cells that it must keep by the laws of sets.
using QueryAndCells = std::pair<std::string, std::set<std::string>>;

TEST_F(Queries, AndOrAndNotActAsTheyDoOnSets)
{
    std::mt19937 random(7);
    const std::array terms{"a",          "name~t$",           "outcome:red", "device:xpu",
                           "change:any", "one(outcome:fail)", "before:pass"};
    const std::function<QueryAndCells(int)> make = [&](int depth) -> QueryAndCells {
        const auto choice = depth == 0 ? 0 : random() % 4;
        if (choice == 0) {
            const std::string term = terms[random() % terms.size()];
            return {term, kept(term)};
        }
        const auto [left, inLeft] = make(depth - 1);
        const auto [right, inRight] = make(depth - 1);
        auto cells = kept("");
        std::erase_if(cells, [&, &l = inLeft, &r = inRight](const std::string& cell) {
            return choice == 1   ? l.contains(cell)
                   : choice == 2 ? !(l.contains(cell) && r.contains(cell))
                                 : !(l.contains(cell) || r.contains(cell));
        });
        return {choice == 1 ? "not " + left
                            : "(" + left + (choice == 2 ? " " : " OR ") + right + ")",
                cells};
    };
    for (int round = 0; round < 200; ++round) {
        const auto [text, cells] = make(4);
        ASSERT_EQ(kept(text), cells) << text;
    }
}

TEST_F(Queries, AnyTextIsAQueryOrAnErrorAtAPlaceInIt)
{
    std::mt19937 random(11);
    const std::array pieces{"(",   ")",       " ",   "\"",    ":",    ",",     "~",    "=",   ">",
                            "not", "or",      "and", "count", "name", "xpu",   "fail", "age", "1",
                            "y",   "outcome", "[",   "\\",    "é",    "saved", "::"};
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (auto length = random() % 9; length > 0; --length)
            text += pieces[random() % pieces.size()];
        const auto position = positionOfError(text);
        refused += position == std::string::npos ? 0 : 1;
        ASSERT_TRUE(position == std::string::npos || position <= text.size()) << text;
        ASSERT_LE(completeQuery(text, {}).from, text.size()) << text;
        ASSERT_THAT(parseQuery("name=" + queryValue(text)).values, ElementsAre(text));
    }
    EXPECT_GT(refused, 300);
    EXPECT_LT(refused, 2700);
}

TEST(QueryChips, EditOnlyTheirOwnTermAndKeepWhatTheRestMeans)
{
    EXPECT_EQ(withValueToggled("", "device", "xpu"), "device:xpu");
    EXPECT_EQ(withValueToggled("device:xpu  conv", "device", "cpu/dynamo"),
              "device:xpu,cpu/dynamo conv");
    EXPECT_EQ(withValueToggled("conv and device:XPU", "device", "xpu"), "conv");
    EXPECT_EQ(withValueToggled("a or device:xpu", "device", "xpu"), "(a or device:xpu) device:xpu");
    EXPECT_EQ(withValueToggled("(a b)", "device", "my gpu"), "(a b) device:\"my gpu\"");
    EXPECT_THAT(requiredValues("not outcome:fail", "outcome"), IsEmpty());
}

TEST(QueryCompletion, OffersFieldsColumnsAndValues)
{
    const auto offered = [](std::string_view typed) {
        const auto [from, choices] = completeQuery(
            typed, {{Query::Kind::Device, {"cpu", "xpu"}}, {Query::Kind::Op, {"fft_fft", "ifft"}}});
        std::vector<std::string> texts;
        texts.reserve(choices.size());
        for (const Completion& choice : choices)
            texts.push_back(std::string(typed.substr(0, from)) + choice.text);
        return texts;
    };
    EXPECT_THAT(offered("add (x"), ElementsAre("add (xpu:"));
    EXPECT_THAT(offered("ou"), ElementsAre("outcome:"));
    EXPECT_THAT(offered("xpu:fail,sk"), ElementsAre("xpu:fail,skip"));
    EXPECT_THAT(offered("op:ff"), ElementsAre("op:fft_fft", "op:ifft"));
    EXPECT_THAT(offered("message:\"an ou"), IsEmpty());
}

} // namespace
} // namespace crosshatch
