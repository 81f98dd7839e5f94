#include "importers/results/archives/unpacking.h"
#include "importers/results/run_builder.h"
#include "tests/support/memory_source.h"
#include "tests/support/reports.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace crosshatch {
namespace {

/// Several environments run one suite, and nothing is retried. Their reports are then split,
/// shuffled, renamed and cut.
class MangledRun {
public:
    explicit MangledRun(unsigned seed) : m_random(seed)
    {
        const auto tests = 1 + below(6);
        const auto naming = below(6);
        for (auto environment = 2 + below(2); environment-- > 0;) {
            // Without one sound test, a failure and a pass are all that a retry leaves too.
            ReportedCases cases{{"test_x.py::T::test_sound"}};
            for (std::size_t test = 0; test < tests; ++test) {
                constexpr std::array outcomes{Outcome::Pass, Outcome::Pass, Outcome::Fail,
                                              Outcome::Error, Outcome::Skip};
                cases.push_back(
                    {"test_x.py::T::test_" + std::to_string(test), outcomes.at(below(5))});
            }
            std::ranges::shuffle(cases, m_random);
            for (auto begin = cases.begin(), end = begin; begin != cases.end(); begin = end) {
                end = std::ranges::next(begin, static_cast<int>(1 + below(4)), cases.end());
                addReport(pathOf(naming, environment), {begin, end});
            }
        }
        std::ranges::shuffle(m_files, m_random);
    }

    /// The tests whose failure a whole testcase of some file still holds.
    const std::set<std::string>& failed() const { return m_failed; }

    std::string listing() const
    {
        std::string text;
        for (const auto& [path, xml] : m_files)
            text.append(path).append("\n").append(xml).append("\n");
        return text;
    }

    /// Imports the files in one or more steps.
    std::set<std::string> shownRed(const std::string& givenColumn)
    {
        TestCatalog catalog;
        RunRecords run;
        for (auto file = m_files.begin(); file != m_files.end();) {
            RunBuilder builder(catalog, std::move(run), givenColumn);
            const auto end =
                std::ranges::next(file, static_cast<int>(1 + below(12)), m_files.end());
            for (; file != end; ++file) {
                MemorySource source(file->second);
                readPacked(file->first, source, {}, [&](const Reading& reading) {
                    for (const Report& report : reading.reports)
                        builder.add(report);
                });
            }
            run = builder.finish().records;
        }
        std::set<std::string> red;
        for (const auto& [column, attempts] : run.columns) {
            forEachCell(std::span(attempts), [&](std::span<const Attempt> cell) {
                if (isRed(verdictOf(cell, run.texts.reports).outcome))
                    red.insert(catalog.label(cell[0].test));
            });
        }
        return red;
    }

private:
    std::size_t below(std::size_t limit) { return m_random() % limit; }

    std::string pathOf(std::size_t naming, std::size_t environment)
    {
        const auto own = "py3" + std::to_string(10 + environment);
        const auto hash = "5f3a" + std::to_string(100'000 + below(900'000));
        const auto number = std::to_string(m_files.size());
        const std::array<std::string, 6> paths{own + "/" + number,   "cpu/" + own + "-" + number,
                                               "cpu/test_x-" + hash, "cpu/report-" + number,
                                               hash + "/junit",      "cpu/" + hash};
        return "run/" + paths.at(naming) + ".xml";
    }

    void addReport(const std::string& path, const ReportedCases& cases)
    {
        auto xml = pytestReport(cases, below(4) == 0 ? 0 : static_cast<int>(1 + below(1000)));
        // No two processes take the same time, and an equal report would count as a copy.
        xml.insert(xml.find("time=\"") + 6, std::to_string(1 + m_files.size()));
        if (below(5) == 0)
            xml.resize(below(xml.size()));
        for (const ReportedCase& one : cases) {
            const auto at =
                xml.find(" name=\"" + one.nodeId.substr(one.nodeId.rfind(':') + 1) + "\"");
            if (isRed(one.outcome) && xml.find("</testcase>", at) != std::string::npos)
                m_failed.insert(one.nodeId);
        }
        m_files.emplace_back(path, xml);
    }

    std::mt19937 m_random;
    std::vector<std::pair<std::string, std::string>> m_files;
    std::set<std::string> m_failed;
};

TEST(RedStaysRed, HoweverReportsAreOrderedSplitRenamedOrCut)
{
    std::size_t failures = 0;
    for (unsigned seed = 0; seed < 1500; ++seed) {
        MangledRun run(seed);
        failures += run.failed().size();
        ASSERT_EQ(run.shownRed(seed % 3 == 0 ? "cpu" : ""), run.failed()) << "seed " << seed << "\n"
                                                                          << run.listing();
    }
    EXPECT_GT(failures, 1500U);
}

} // namespace
} // namespace crosshatch
