#include "importers/results/run_merge.h"

#include "importers/results/reports/report_format.h"
#include "importers/results/rows/name_form_table.h"
#include "importers/results/rows/row_conflicts.h"
#include "models/domain/retries.h"
#include "models/suite/dialect.h"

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

void addCaveats(const ReportInfo& report, std::string_view column, ColumnFacts& facts)
{
    if (report.evidence == Evidence::JobLine)
        facts.caveats.emplace(
            "Job-level data names at most one failing test a job, and no passes.");
    if (report.partial && report.evidence != Evidence::JobLine)
        facts.caveats.emplace("Some of its sources leave tests out, such as those that passed.");
    for (const ResultFormats* own : partsOfDialects<&Dialect::formats>()) {
        if (own->addCaveats)
            own->addCaveats(report, column, facts);
    }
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

void dropEmptyColumns(RunRecords& run)
{
    std::erase_if(run.columns, [](const auto& column) { return column.second.empty(); });
    std::erase_if(run.facts.columns,
                  [&](const auto& one) { return !run.columns.contains(one.first); });
}

void adoptMissingFiles(RunRecords& run, const TestCatalog& catalog)
{
    const auto& [nameForms, messages, reports] = run.texts;
    if (std::ranges::none_of(nameForms, [](const NameForm& one) { return one.file.empty(); })
        || std::ranges::all_of(reports, [](auto& one) { return one.evidence == Evidence::Junit; }))
        return;
    using Key = std::pair<std::string_view, std::string_view>;
    const auto keyOf = [&](TestId test) {
        return Key{catalog.placeOf(test).className, catalog.name(test)};
    };
    const auto hasFile = [&](const Attempt& one) {
        return !nameForms[raw(one.nameForm)].file.empty();
    };
    std::vector<Attempt*> orphans;
    std::map<Key, std::set<TestId>> namesakes;
    for (auto& [column, attempts] : run.columns) {
        for (Attempt& attempt : attempts) {
            if (!hasFile(attempt) && reports[raw(attempt.report)].evidence != Evidence::Junit) {
                orphans.push_back(&attempt);
                namesakes[keyOf(attempt.test)];
            }
        }
    }
    for (const auto& [column, attempts] : run.columns) {
        for (const Attempt& attempt : attempts) {
            if (const auto found = namesakes.find(keyOf(attempt.test));
                found != namesakes.end() && hasFile(attempt))
                found->second.insert(attempt.test);
        }
    }
    for (Attempt* orphan : orphans) {
        if (const auto& tests = namesakes[keyOf(orphan->test)]; tests.size() == 1)
            orphan->test = *tests.begin();
    }
}

void updateCaveats(RunRecords& run)
{
    const auto& reports = run.texts.reports;
    for (auto& [column, facts] : run.facts.columns)
        facts.caveats.clear();
    if (std::ranges::all_of(
            reports, [](auto& one) { return one.evidence == Evidence::Junit && one.job.id == 0; }))
        return;
    for (const auto& [column, attempts] : run.columns) {
        std::vector<bool> decides(reports.size());
        forEachCell(std::span(attempts), [&](std::span<const Attempt> cell) {
            decides[raw(verdictOf(cell, reports).shown->report)] = true;
        });
        for (std::size_t at = 0; at < reports.size(); ++at) {
            if (decides[at])
                addCaveats(reports[at], column, run.facts.columns[column]);
        }
    }
}

} // namespace crosshatch
