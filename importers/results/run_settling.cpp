#include "importers/results/run_settling.h"

#include "importers/results/archives/unpacking.h"
#include "importers/results/reports/report_format.h"
#include "importers/results/rows/row_conflicts.h"
#include "models/domain/retries.h"
#include "models/suite/dialect.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// A unittest log names no file. Gives such a test the row of its only namesake that has one.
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

void dropEmptyColumns(RunRecords& run)
{
    std::erase_if(run.columns, [](const auto& column) { return column.second.empty(); });
    std::erase_if(run.facts.columns,
                  [&](const auto& one) { return !run.columns.contains(one.first); });
}

void settleColumns(RunRecords& run, TestCatalog& catalog, NameFormTable& nameForms)
{
    dropEmptyColumns(run);
    adoptMissingFiles(run, catalog);
    markSurvivorsOfDamage(run.texts.reports);
    for (auto& [column, attempts] : run.columns) {
        separateConflictingRows(column, attempts, catalog, nameForms);
        markRetriesInOtherReports(attempts, run.texts.reports);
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
