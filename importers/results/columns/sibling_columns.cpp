#include "importers/results/columns/sibling_columns.h"

#include "importers/results/columns/column_choice.h"
#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/rows/row_conflicts.h"
#include "models/domain/text.h"

#include <algorithm>
#include <deque>

namespace crosshatch {
namespace {

/// A CI job's name says all that there is to say of its column.
bool isOfNoJob(const ReportInfo& report)
{
    return report.job.id == 0 && report.job.name.empty();
}

/// Two environments can give equal reports, but not to the microsecond, nor under paths that differ
/// in more than one name. The same folder imported again under another name is a copy too.
bool isCopyOf(const ReportInfo& copy, const ReportInfo& original, bool isOfEarlierImport)
{
    const auto one = split(copy.path, "/");
    const auto other = split(original.path, "/");
    const auto [mine, theirs] = std::ranges::mismatch(one, other);
    if (copy.startedAt % 1'000'000 != 0 || one.size() != other.size() || mine == one.end()
        || !std::equal(mine + 1, one.end(), theirs + 1))
        return true;
    const auto stem = [](std::string_view name) { return name.substr(0, name.rfind('.')); };
    const auto extends = [&](std::string_view longer, std::string_view shorter) {
        return longer.starts_with(std::string(stem(shorter)) + " ");
    };
    return (isOfEarlierImport && mine == one.begin()) || extends(*mine, *theirs)
           || extends(*theirs, *mine);
}

std::string labelledColumn(const std::string& parent, std::vector<std::string> labels)
{
    if (labels.empty() || !(parent + "/").starts_with("default/"))
        return columnName(parent, labels);
    const auto name = labels.front() + parent.substr(std::string_view("default").size());
    labels.erase(labels.begin());
    return columnName(name, labels);
}

/// All that was guessed to be of one column, in this import and in earlier ones.
class SiblingColumns {
public:
    SiblingColumns(RunRecords& run, std::string parent, std::span<ColumnShare* const> arrivals)
        : m_run(run), m_parent(std::move(parent))
    {
        collectEarlierShares();
        for (ColumnShare& share : m_earlier)
            keep(share);
        for (ColumnShare* share : arrivals) {
            const auto [first, last] = m_byDigest.equal_range(share->report->digest);
            const auto original = std::find_if(first, last, [&](const auto& entry) {
                return isCopyOf(*share->report, *m_shares[entry.second]->report,
                                entry.second < m_earlier.size());
            });
            if (original == last)
                keep(*share);
            else
                m_copies.emplace_back(share, m_shares[original->second]);
        }
    }

    std::size_t separate()
    {
        const auto labels = m_shares.size() > 1 ? siblingLabels(m_shares, m_parent)
                                                : std::vector<std::vector<std::string>>();
        std::map<std::string, std::map<ReportId, std::string>> moves;
        for (std::size_t at = 0; at < labels.size(); ++at) {
            if (labels[at].empty())
                continue;
            ColumnShare& share = *m_shares[at];
            const auto guessed = labelledColumn(m_parent, labels[at]);
            const auto column = m_run.facts.corrected(guessed);
            if (column == guessed && column != m_parent)
                m_run.facts.columns[column].parent = m_parent;
            if (m_parent == "default")
                share.reasons.clear();
            share.reasons.insert('"' + joined(labels[at], "\" and \"")
                                 + "\" in the path, as siblings ran the same tests");
            if (at < m_earlier.size() && column != share.column) {
                moves[share.column][idOf(*share.report)] = column;
                m_run.facts.columns[column].reasons.merge(share.reasons);
            }
            share.column = column;
        }
        for (const auto& [copy, original] : m_copies) {
            copy->column = original->column;
            copy->reasons = original->reasons.empty() ? copy->reasons : original->reasons;
        }
        std::size_t moved = 0;
        for (const auto& [from, targets] : moves) {
            moveReports(from, targets);
            moved += targets.size();
        }
        return moved;
    }

private:
    ReportId idOf(const ReportInfo& report) const
    {
        return ReportId{static_cast<std::uint32_t>(&report - m_run.texts.reports.data())};
    }

    void keep(ColumnShare& share)
    {
        m_byDigest.emplace(share.report->digest, m_shares.size());
        m_shares.push_back(&share);
    }

    void collectEarlierShares()
    {
        for (const auto& [column, attempts] : m_run.columns) {
            const ColumnFacts& facts = m_run.facts.columns[column];
            if (facts.parent != m_parent
                && (column != m_parent || std::ranges::any_of(facts.reasons, isUsersChoice)))
                continue;
            std::map<ReportId, ColumnShare*> byReport;
            for (const ReportInfo& report : m_run.texts.reports) {
                if (isOfNoJob(report) && std::ranges::count(report.columns, column) > 0)
                    byReport[idOf(report)] =
                        &m_earlier.emplace_back(ColumnShare{&report, column, true, facts.reasons});
            }
            for (const Attempt& attempt : attempts) {
                if (const auto found = byReport.find(attempt.report); found != byReport.end())
                    found->second->attempts.push_back(attempt);
            }
        }
    }

    void moveReports(const std::string& from, const std::map<ReportId, std::string>& targets)
    {
        std::erase_if(m_run.columns[from], [&](const Attempt& attempt) {
            const auto target = targets.find(attempt.report);
            if (target != targets.end())
                m_run.columns[target->second].push_back(attempt);
            return target != targets.end();
        });
        for (const auto& [report, to] : targets) {
            std::ranges::replace(m_run.texts.reports[raw(report)].columns, from, to);
            sortByTest(m_run.columns[to]);
        }
    }

    RunRecords& m_run;
    std::string m_parent;
    std::deque<ColumnShare> m_earlier;
    /// The earlier ones first, and no copies.
    std::vector<ColumnShare*> m_shares;
    std::multimap<std::string, std::size_t> m_byDigest;
    /// Each with its original.
    std::vector<std::pair<ColumnShare*, const ColumnShare*>> m_copies;
};

} // namespace

std::size_t separateSiblings(RunRecords& run, std::span<ColumnShare* const> shares)
{
    std::map<std::string, std::vector<ColumnShare*>> byColumn;
    for (ColumnShare* share : shares) {
        if (share->isGuess && isOfNoJob(*share->report))
            byColumn[share->column].push_back(share);
    }
    std::size_t moved = 0;
    for (const auto& [column, arrivals] : byColumn)
        moved += SiblingColumns(run, column, arrivals).separate();
    return moved;
}

} // namespace crosshatch
