#include "app/usecases/results/stored_runs.h"
#include "models/domain/text.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

/// "a B": test_a passes and test_b fails.
ReportedCases casesSpelled(std::string_view letters)
{
    ReportedCases cases;
    for (const auto letter : split(letters, " "))
        cases.push_back({"test_x.py::T::test_" + lowered(letter),
                         isUpper(letter[0]) ? Outcome::Fail : Outcome::Pass});
    return cases;
}

class Retries : public OpeningTest {
protected:
    /// The reports started in the given order. They share a column, whatever their names.
    std::string verdictOnC(const PackedFiles& reports, bool areTimed = true)
    {
        const auto run = "run" + std::to_string(++m_imports);
        for (int minute = 0; const auto& [name, letters] : reports)
            m_folder.write(std::filesystem::path(run) / name,
                           pytestReport(casesSpelled(letters), areTimed ? ++minute : 0));
        importRuns(m_store, {{{m_folder / run}, run, "cpu"}});
        const auto matrix = loadMatrix(m_store, "", run);
        return std::string(nameOf(matrix->after(cellNamed(*matrix, "test_c", "cpu")).outcome));
    }

    static std::string session(const std::string& cases, int tests)
    {
        std::string xml = "<testsuite name='pytest' tests='" + std::to_string(tests) + "'>";
        for (const auto letter : split(cases, " "))
            xml += "<testcase classname='test_x' name='test_" + lowered(letter) + "'>"
                   + (isUpper(letter[0]) ? "<failure/>" : "") + "</testcase>";
        return xml + "</testsuite>";
    }
};

TEST_F(Retries, AReportThatRanOnlyWhatFailedIsOne)
{
    const std::vector<PackedFiles> retried{
        {{"x-5f3a09c1.xml", "a b C"}, {"x-77e0d2b4.xml", "c"}, {"x-0c19aa35.xml", "d"}},
        {{"x-5f3a09c1.xml", "a C"}, {"x-77e0d2b4.xml", "C"}, {"x-0c19aa35.xml", "c"}},
        {{"x-5f3a09c1.xml", "C"}, {"x-77e0d2b4.xml", "c"}},
        {{"x-5f3a09c1.xml", "a C"}, {"x-77e0d2b4.xml", "c d"}},
        {{"report-1.xml", "a B C"}, {"report-2.xml", "B c"}},
        {{"junit.xml", "a C"}, {"rerun.xml", "c"}},
        {{"junit.xml", "a C"}, {"junit-retry.xml", "a c"}},
        {{"attempt-1/junit.xml", "a C"}, {"attempt-2/junit.xml", "a c"}},
        {{"x-5f3a09c1.xml", "a C"}, {"x-77e0d2b4.xml", "c"}, {"x-0c19aa35.xml", "a c"}}};
    for (const auto& reports : retried)
        EXPECT_EQ(verdictOnC(reports), "flaky") << testing::PrintToString(reports);
    EXPECT_EQ(verdictOnC({{"x-5f3a09c1.xml", "a C"}, {"x-77e0d2b4.xml", "c"}}, false), "flaky");
}

TEST_F(Retries, APassInAnotherEnvironmentIsNone)
{
    const std::vector<PackedFiles> failing{
        {{"py311.xml", "a C"}, {"py312.xml", "a c"}},
        {{"py311.xml", "C"}, {"py312.xml", "c"}},
        {{"nccl.xml", "a C"}, {"gloo.xml", "c"}},
        {{"report-1.xml", "C"}, {"report-2.xml", "c"}},
        {{"x-5f3a09c1.xml", "a C"}, {"x-77e0d2b4.xml", "a c"}},
        {{"x-5f3a09c1.xml", "B C"}, {"x-77e0d2b4.xml", "b c"}},
        {{"x-5f3a09c1.xml", "a C"}, {"x-77e0d2b4.xml", "c"}, {"x-0c19aa35.xml", "a"}},
        {{"x-5f3a09c1.xml", "c"}, {"x-77e0d2b4.xml", "a C"}},
        {{"x-5f3a09c1.xml", "a C"}, {"x-77e0d2b4.xml", "c"}, {"x-0c19aa35.xml", "a C"}},
        {{"test_retry-5f3a09c1.xml", "a C"}, {"test_retry-77e0d2b4.xml", "a c"}},
        {{"attempt-2/junit.xml", "a c"}, {"attempt-1/junit.xml", "a C"}}};
    for (const auto& reports : failing)
        EXPECT_EQ(verdictOnC(reports), "fail") << testing::PrintToString(reports);
}

TEST_F(Retries, ALateShardThatShowsASecondEnvironmentTakesTheRetryBack)
{
    const auto add = [&](const std::string& name, const char* letters, int minute) {
        const auto file =
            m_folder.write("cpu/" + name, pytestReport(casesSpelled(letters), minute));
        importRuns(m_store, {{{file}, "late"}});
        return outcomesIn(*loadMatrix(m_store, "", "late"));
    };
    add("x-5f3a09c1.xml", "a C", 1);

    EXPECT_THAT(add("x-77e0d2b4.xml", "c", 2), Contains("test_c cpu flaky"));
    EXPECT_THAT(add("x-0c19aa35.xml", "a", 3), Contains("test_c cpu fail"));
}

TEST_F(Retries, TheHeaderTellsAFailedTryFromARepeatedPass)
{
    EXPECT_THAT(open("a.xml", session("a a c c", 4)),
                ElementsAre("test_a default pass", "test_c default pass"));
    EXPECT_THAT(open("a.xml", session("a c a c", 9)),
                ElementsAre("test_a default pass", "test_c default pass"));
    EXPECT_THAT(open("a.xml", session("a c c", 2)),
                ElementsAre("test_a default pass", "test_c default flaky"));
    EXPECT_THAT(open("a.xml", session("a a c c", 2)),
                ElementsAre("test_a default flaky", "test_c default flaky"));
    EXPECT_THAT(open("a.xml", session("a a c c c", 4)),
                ElementsAre("test_a default pass", "test_c default flaky"));
}

TEST_F(Retries, ASubtestThatRaisesTheHeadersCountHidesNone)
{
    EXPECT_THAT(open("a.xml", session("a b c c d e f g h i j k", 12)),
                Contains("test_c default flaky"));
}

TEST_F(Retries, AFailureOnOneWorkerStands)
{
    EXPECT_THAT(open("a.xml", session("a a C c", 4)), Contains("test_c default fail"));
}

TEST_F(Retries, InAMergedFileOnlyASessionOfFailuresIsOne)
{
    const auto merged = [&](const std::string& sessions) {
        return open("a.xml", "<testsuites>" + sessions + "</testsuites>");
    };

    EXPECT_THAT(merged(session("a C", 2) + session("c", 1)), Contains("test_c default flaky"));
    EXPECT_THAT(merged(session("a C", 2) + session("a c", 2)), Contains("test_c default fail"));
    EXPECT_THAT(merged(session("a C", 2) + session("c", 1) + session("a", 1)),
                Contains("test_c default fail"));
}

TEST_F(Retries, AFailureThatOnlyALogKnowsStands)
{
    const std::string log = "=== test session starts ===\n"
                            "test_x.py::T::test_c FAILED [100%]\n"
                            "=== 1 failed in 0.10s ===\n";

    EXPECT_THAT(open({{"cpu/a.log", log}, {"cpu/b.xml", pytestReport(casesSpelled("c"))}}),
                ElementsAre("test_c cpu fail"));
}

TEST_F(Retries, RowsOfOneJobShowThemByHowOftenTheOtherTestsRan)
{
    const auto verdict = [&](const std::string& letters, const std::string& more = "") {
        std::string rows;
        for (const auto letter : split(letters, " "))
            rows += R"({"classname":"T","file":"test_x.py","job_id":7,"time":1,"name":"test_)"
                    + lowered(letter) + "\""
                    + (isUpper(letter[0]) ? R"(,"failure":{"message":"off"})" + more : "") + "}\n";
        return open("rows.jsonl", rows).back();
    };
    const std::string reruns = R"(,"rerun":[{"message":"off"}])";

    EXPECT_EQ(verdict("a C c"), "test_c default flaky");
    EXPECT_EQ(verdict("c C", reruns), "test_c default flaky");
    EXPECT_EQ(verdict("a c a C c"), "test_c default flaky");
    EXPECT_EQ(verdict("C c"), "test_c default fail");
    EXPECT_EQ(verdict("a c C"), "test_c default fail");
    EXPECT_EQ(verdict("a C C a c"), "test_c default fail");
    EXPECT_EQ(verdict("a c a C", reruns), "test_c default fail");
    EXPECT_EQ(verdict("C C C a c", reruns), "test_c default fail");
}

} // namespace
} // namespace crosshatch
