#include "models/domain/retries.h"

#include "models/domain/report_name.h"
#include "models/domain/text.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

namespace crosshatch {
namespace {

using CellAttempts = std::span<const Attempt>;

bool isFinalFailure(const Attempt& attempt)
{
    return !attempt.retried && invitesRetry(attempt.outcome);
}

bool failsIn(CellAttempts cell, ReportId report)
{
    return std::ranges::any_of(
        cell, [&](const Attempt& one) { return one.report == report && isFinalFailure(one); });
}

bool mayClearFailure(const Attempt& attempt)
{
    return !attempt.retried && !invitesRetry(attempt.outcome) && attempt.outcome != Outcome::Skip;
}

/// Reports of one job that belong together, by their names or by their folder.
struct ReportSet {
    /// How often the tests that never failed were run: more than once means several environments.
    std::size_t rounds = 0;
    /// Then a repeat of those tests may have been lost.
    bool isDamaged = false;
    std::size_t holdersOfCurrentTest = 0;
};

struct TriedReport {
    ReportName name;
    ReportSet* namesakes = nullptr;
    ReportSet* folder = nullptr;
    std::size_t tests = 0;
    bool holdsSoundTest = false;
    /// Each of its tests failed in another report.
    bool holdsOnlyFailures = true;
};

/// "report" for "report-2.xml" and "report-5f3a09c1.xml" alike.
std::string namesakeKey(const ReportName& name)
{
    std::string key;
    for (const auto& part : name.parts) {
        for (const PathWord& word : part) {
            const bool isCounter = &word == &name.parts.back().back() && word.text.size() == 1
                                   && isDigit(word.text[0]);
            key += isCounter ? "" : word.text + " ";
        }
    }
    return key;
}

class RetryEvidence {
public:
    RetryEvidence(std::span<const Attempt> column, std::span<const ReportInfo> reports)
        : m_reports(reports)
    {
        forEachCell(column, [&](CellAttempts cell) { count(cell); });
        // One that lost all its tests has no attempt to be found by.
        for (const ReportInfo& report : reports) {
            if (!report.damaged)
                continue;
            m_sets[setKey(report, "name " + namesakeKey(ReportName(report.path)))].isDamaged = true;
            m_sets[setKey(report, "folder " + std::string(beforeLast(report.path, '/')))]
                .isDamaged = true;
        }
    }

    bool isRetry(ReportId laterId, ReportId earlierId, CellAttempts cell) const
    {
        const ReportInfo& now = m_reports[raw(laterId)];
        const ReportInfo& then = m_reports[raw(earlierId)];
        const bool areTimed =
            now.startedAt != 0 && then.startedAt != 0 && now.startedAt != then.startedAt;
        if (!mayBeSameJob(now.job, then.job) || (areTimed && now.startedAt < then.startedAt))
            return false;

        const TriedReport& later = m_tried.at(laterId);
        const TriedReport& earlier = m_tried.at(earlierId);
        const bool areNamesakes = later.namesakes == earlier.namesakes;
        if (later.name.retryMark != earlier.name.retryMark) {
            const bool isNamedLater = later.name.tryNumber > earlier.name.tryNumber;
            return areNamesakes ? areTimed || isNamedLater
                                : isNamedLater && later.holdsOnlyFailures;
        }
        if (!areNamesakes || !endedWellInEachRound(earlier, cell))
            return false;
        if (later.holdsOnlyFailures && earlier.namesakes->rounds > 0)
            return true;
        if (later.folder != earlier.folder || !later.name.isStamped || !earlier.name.isStamped)
            return false;
        // A runner that stops at a failure goes on from that test in a new process.
        if (earlier.holdsSoundTest)
            return areTimed && earlier.namesakes->rounds == 1;
        const bool wasRerun = std::ranges::any_of(
            cell, [&](const Attempt& one) { return one.report == earlierId && one.retried; });
        return earlier.tests == 1 && later.tests == 1 && (areTimed || wasRerun);
    }

private:
    static std::string setKey(const ReportInfo& report, const std::string& name)
    {
        return std::to_string(report.job.id) + " " + std::to_string(raw(report.evidence)) + name;
    }

    TriedReport& triedReport(ReportId id)
    {
        if (const auto known = m_tried.find(id); known != m_tried.end())
            return known->second;
        const ReportInfo& report = m_reports[raw(id)];
        TriedReport tried{ReportName(report.path)};
        tried.namesakes = &m_sets[setKey(report, "name " + namesakeKey(tried.name))];
        tried.folder =
            &m_sets[setKey(report, "folder " + std::string(beforeLast(report.path, '/')))];
        return m_tried.emplace(id, std::move(tried)).first->second;
    }

    static std::vector<ReportId> reportsOf(CellAttempts cell, bool (*fits)(const Attempt&))
    {
        std::vector<ReportId> ids;
        for (const Attempt& attempt : cell) {
            if (fits(attempt))
                ids.push_back(attempt.report);
        }
        std::ranges::sort(ids);
        ids.erase(std::ranges::unique(ids).begin(), ids.end());
        return ids;
    }

    void count(CellAttempts cell)
    {
        const auto holders = reportsOf(cell, [](const Attempt&) { return true; });
        const auto failing = reportsOf(cell, isFinalFailure);
        for (const ReportId id : holders) {
            TriedReport& tried = triedReport(id);
            ++tried.tests;
            tried.holdsSoundTest |= failing.empty();
            tried.holdsOnlyFailures &= failing.size() > 1 || (!failing.empty() && failing[0] != id);
            for (ReportSet* set : {tried.namesakes, tried.folder}) {
                if (failing.empty())
                    set->rounds = std::max(set->rounds, ++set->holdersOfCurrentTest);
            }
        }
        for (const ReportId id : holders) {
            const TriedReport& tried = m_tried.at(id);
            tried.namesakes->holdersOfCurrentTest = tried.folder->holdersOfCurrentTest = 0;
        }
    }

    /// Where the other tests ran twice, one pass and one failure are one result of each round.
    bool endedWellInEachRound(const TriedReport& failed, CellAttempts cell) const
    {
        const ReportSet* set = failed.namesakes->rounds > 0 ? failed.namesakes : failed.folder;
        const auto holders = reportsOf(cell, [](const Attempt&) { return true; });
        const auto endings = std::ranges::count_if(holders, [&](ReportId id) {
            const TriedReport& tried = m_tried.at(id);
            return (tried.namesakes == set || tried.folder == set) && !failsIn(cell, id);
        });
        return !set->isDamaged && std::cmp_greater_equal(endings, set->rounds);
    }

    std::span<const ReportInfo> m_reports;
    std::map<std::string, ReportSet> m_sets;
    std::unordered_map<ReportId, TriedReport> m_tried;
};

} // namespace

void markRetriesInOtherReports(std::span<Attempt> column, std::span<const ReportInfo> reports)
{
    std::vector<std::span<Attempt>> disputed;
    forEachCell(column, [&](std::span<Attempt> cell) {
        for (Attempt& attempt : cell)
            attempt.superseded = false;
        if (cell.size() > 1 && std::ranges::any_of(cell, isFinalFailure)
            && std::ranges::any_of(cell, mayClearFailure))
            disputed.push_back(cell);
    });
    if (disputed.empty())
        return;

    const RetryEvidence evidence(column, reports);
    for (const auto cell : disputed) {
        for (Attempt& failure : cell) {
            failure.superseded =
                isFinalFailure(failure) && std::ranges::any_of(cell, [&](const Attempt& other) {
                    return mayClearFailure(other) && other.report != failure.report
                           && evidence.isRetry(other.report, failure.report, cell)
                           && !failsIn(cell, other.report);
                });
        }
    }
}

} // namespace crosshatch
