#include "importers/results/run_merge.h"

#include "importers/results/rows/name_form_table.h"
#include "importers/results/rows/row_conflicts.h"
#include "importers/results/run_settling.h"
#include "models/domain/retries.h"

#include <algorithm>

namespace crosshatch {
namespace {

void mergeFacts(RunFacts& into, RunFacts from)
{
    for (auto& [column, facts] : from.columns)
        into.columns.try_emplace(column, facts).first->second.reasons.merge(facts.reasons);
    for (Diagnostic& warning : from.warnings) {
        if (std::ranges::count(into.warnings, warning) == 0)
            into.warnings.push_back(std::move(warning));
    }
    mergeJobs(into.jobs, from.jobs);
    into.lists.merge(from.lists);
    into.renamedColumns.merge(from.renamedColumns);
    if (into.referenceBackend.empty())
        into.referenceBackend = from.referenceBackend;
}

} // namespace

std::size_t mergeRun(RunRecords& into, const RunRecords& from, const TestCatalog& fromCatalog,
                     TestCatalog& catalog)
{
    auto present = into.texts.placedReports();
    std::vector<ReportId> reports;
    const auto before = into.texts.reports.size();
    std::vector<std::vector<std::string>> newColumns;
    for (ReportInfo report : from.texts.reports) {
        std::erase_if(report.columns, [&](auto& column) {
            return present.contains({report.digest, column});
        });
        reports.push_back(ReportId{static_cast<std::uint32_t>(into.texts.reports.size())});
        newColumns.push_back(report.columns);
        if (!report.columns.empty())
            into.texts.reports.push_back(std::move(report));
    }
    NameFormTable table(into.texts.nameForms);
    std::vector<NameFormId> nameForms(from.texts.nameForms.size());
    std::ranges::transform(from.texts.nameForms, nameForms.begin(),
                           [&](auto& one) { return table.intern(one); });
    std::vector<MessageId> messages;
    for (std::uint32_t id = 0; id < from.texts.messages.size(); ++id)
        messages.push_back(MessageId{into.texts.messages.intern(from.texts.messages[id])});

    for (const auto& [column, attempts] : from.columns) {
        for (Attempt attempt : attempts) {
            if (std::ranges::count(newColumns[raw(attempt.report)], column) == 0)
                continue;
            const auto group = catalog.intern(fromCatalog.placeOf(attempt.test));
            attempt.test = catalog.intern(group, fromCatalog.name(attempt.test));
            attempt.report = reports[raw(attempt.report)];
            attempt.nameForm = nameForms[raw(attempt.nameForm)];
            attempt.message = messages[raw(attempt.message)];
            into.columns[column].push_back(attempt);
        }
    }
    for (auto& [column, attempts] : into.columns) {
        sortByTest(attempts);
        markRetriesInOtherReports(attempts, into.texts.reports);
    }
    mergeFacts(into.facts, from.facts);
    updateCaveats(into);
    return into.texts.reports.size() - before;
}

void mergeJobs(std::vector<CiJob>& into, const std::vector<CiJob>& from)
{
    const auto keyOf = [](const CiJob& job) { return std::tie(job.name, job.id); };
    const auto progressOf = [](const CiJob& job) {
        return job.conclusion.empty()                                      ? 0
               : job.conclusion == "pending" || job.conclusion == "queued" ? 1
                                                                           : 2;
    };
    into.insert(into.begin(), from.begin(), from.end());
    std::ranges::stable_sort(into, [&](const CiJob& one, const CiJob& other) {
        return keyOf(one) != keyOf(other) ? keyOf(one) < keyOf(other)
                                          : progressOf(one) > progressOf(other);
    });
    const auto repeats = std::ranges::unique(into, {}, keyOf);
    into.erase(repeats.begin(), repeats.end());
}

} // namespace crosshatch
