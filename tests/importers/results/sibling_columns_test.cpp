#include "app/usecases/results/stored_runs.h"
#include "app/usecases/runs/edit_runs.h"
#include "models/domain/text.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class Siblings : public OpeningTest {
protected:
    /// Each file holds the tests that its letters name, and they pass.
    static PackedFiles reportsOf(const PackedFiles& files)
    {
        PackedFiles reports;
        for (int minute = 0; const auto& [name, letters] : files) {
            ReportedCases cases;
            for (const char letter : letters)
                cases.push_back({std::string("test_x.py::T::test_") + letter});
            reports.emplace_back(name, pytestReport(cases, ++minute));
        }
        return reports;
    }

    std::string columnsOfRun(const std::string& run) const
    {
        std::vector<std::string> names;
        const auto matrix = loadMatrix(m_store, "", run);
        for (const auto& column : matrix->columns())
            names.push_back(column.name + ":" + std::to_string(column.outcomes[Outcome::Pass]));
        return joined(names, " ");
    }

    const ReportedCases m_green{{"test_x.py::T::test_a"}, {"test_x.py::T::test_b"}};
    const ReportedCases m_red{m_green[0], {m_green[1].nodeId, Outcome::Fail}};
};

TEST_F(Siblings, ThatRanTheSameTestsAreColumnsWhetherTheyComeAtOnceOrOneByOne)
{
    const std::vector<std::pair<PackedFiles, std::string>> layouts{
        {{{"jax/r.xml", "ab"}, {"numpy/r.xml", "ab"}, {"torch/r.xml", "ab"}},
         "jax:2 numpy:2 torch:2"},
        {{{"cpu/py311.xml", "ab"}, {"cpu/py312.xml", "ab"}}, "cpu/py311:2 cpu/py312:2"},
        {{{"x/junit-3.11.xml", "ab"}, {"x/junit-3.12.xml", "ab"}}, "3.11:2 3.12:2"},
        {{{"results-array_api_strict/r.xml", "ab"}, {"results-jax/r.xml", "ab"}},
         "array_api_strict:2 jax:2"},
        {{{"jax.numpy/r.xml", "ab"}, {"numpy/r.xml", "ab"}}, "jax:2 numpy:2"},
        {{{"cuda/r.xml", "ab"}, {"cuda-a100/r.xml", "ab"}}, "cuda:2 cuda/a100:2"},
        {{{"jax/1.xml", "ab"}, {"jax/2.xml", "cd"}, {"numpy/1.xml", "ac"}, {"numpy/2.xml", "bd"}},
         "jax:4 numpy:4"},
        {{{"x/gloo-shard1.xml", "ab"},
          {"x/gloo-shard2.xml", "cd"},
          {"x/nccl-shard1.xml", "ac"},
          {"x/nccl-shard2.xml", "bd"}},
         "gloo:4 nccl:4"},
        {{{"x/test_a-gloo.xml", "a"},
          {"x/test_a-nccl.xml", "a"},
          {"x/test_b-gloo.xml", "b"},
          {"x/test_b-nccl.xml", "b"}},
         "gloo:2 nccl:2"},
        {{{"old/jax.xml", "a"},
          {"old/numpy.xml", "a"},
          {"new/jax.xml", "a"},
          {"new/numpy.xml", "a"}},
         "new/jax:1 new/numpy:1 old/jax:1 old/numpy:1"},
        {{{"unit/r.xml", "abc"}, {"system/r.xml", "cde"}}, "default:5"},
        {{{"cpu/x-5f3a09c1.xml", "ab"}, {"cpu/x-77e0d2b4.xml", "ab"}}, "cpu:2"},
        {{{"cpu/junit.xml", "ab"}, {"cpu/junit-retry.xml", "ab"}}, "cpu:2"}};

    for (const auto& [files, columns] : layouts) {
        open(reportsOf(files));
        EXPECT_EQ(columnsOfRun(m_summary.run), columns);

        const auto late = "late" + m_summary.run;
        for (const auto& [name, letters] : files)
            importRuns(m_store, {{{m_folder / m_summary.run / name}, late}});
        EXPECT_EQ(columnsOfRun(late), columns) << "one by one";
    }
}

TEST_F(Siblings, MayBeEqualButACopyIsNone)
{
    const auto report = pytestReport(m_green);

    open({{"jax/r.xml", report}, {"numpy/r.xml", report}, {"numpy/r (1).xml", report}});

    EXPECT_EQ(columnsOfRun(m_summary.run), "jax:2 numpy:2");
    EXPECT_EQ(m_summary.repeatedReports, 1U);
    EXPECT_THAT(m_summary.columns["jax"], ElementsAre(HasSubstr("siblings ran the same tests")));
    EXPECT_EQ(
        importRuns(m_store, {{{m_folder / m_summary.run}, m_summary.run}}).front().addedReports,
        0U);
}

TEST_F(Siblings, ShareAColumnThatTheUserNamesAndTheWorstStands)
{
    const auto bundle = writeBundle("both", {{"gloo", m_green}, {"nccl", m_red}});
    importRuns(m_store, {{{bundle}, "given", "cuda"}, {{bundle}, "merged"}});
    renameColumn(m_store, "merged", "nccl", "gloo");

    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "given")),
                ElementsAre("test_a cuda pass", "test_b cuda fail"));
    EXPECT_THAT(outcomesIn(*loadMatrix(m_store, "", "merged")),
                ElementsAre("test_a gloo pass", "test_b gloo fail"));
}

TEST_F(Siblings, OneThatIsLeftAloneIsStillComparedWithItsOldSelf)
{
    EXPECT_THAT(
        changesIn(*comparisonOf({{"jax", m_green}, {"numpy", m_green}}, {{"numpy", m_red}})),
        UnorderedElementsAre("test_b default regression", "test_a jax not-reported",
                             "test_b jax not-reported"));
}

TEST_F(Siblings, ANewOneIsNotComparedWithOneThatIsGone)
{
    EXPECT_THAT(changesIn(*comparisonOf({{"jax", m_green}, {"numpy", m_green}},
                                        {{"cupy", m_red}, {"numpy", m_green}})),
                UnorderedElementsAre("test_a cupy added", "test_b cupy no-baseline",
                                     "test_a jax not-reported", "test_b jax not-reported"));
}

} // namespace
} // namespace crosshatch
