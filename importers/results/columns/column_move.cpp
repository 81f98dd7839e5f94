#include "importers/results/columns/column_move.h"

#include "importers/results/rows/parameter_rows.h"
#include "importers/results/rows/row_conflicts.h"
#include "importers/results/rows/row_names.h"
#include "models/domain/retries.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_parameters.h"

#include <algorithm>

namespace crosshatch {
namespace {

void moveColumnFacts(RunFacts& facts, const std::string& from, const std::string& to)
{
    const bool isNew = !facts.columns.contains(to);
    ColumnFacts& merged = facts.columns[to];
    if (isNew)
        merged.parent = facts.columns[from].parent;
    merged.caveats.merge(facts.columns[from].caveats);
    merged.reasons.insert("your correction of \"" + from + "\"");
    facts.columns.erase(from);
    for (CiJob& job : facts.jobs)
        job.column = job.column == from ? to : job.column;
    for (auto& [guessed, corrected] : facts.renamedColumns)
        corrected = corrected == from ? to : corrected;
    facts.renamedColumns.try_emplace(from, to);
    std::erase_if(facts.renamedColumns, [](const auto& one) { return one.first == one.second; });
}

} // namespace

void moveColumn(RunRecords& run, const std::string& from, const std::string& to,
                TestCatalog& catalog)
{
    for (ReportInfo& report : run.texts.reports) {
        if (std::erase(report.columns, from) > 0 && std::ranges::count(report.columns, to) == 0)
            report.columns.push_back(to);
    }
    moveColumnFacts(run.facts, from, to);

    const auto moved = run.columns.extract(from);
    if (!moved)
        return;
    NameFormTable nameForms(run.texts.nameForms);
    if (disownsParameter(from, to)) {
        for (Attempt& attempt : moved.mapped())
            setDeviceParameter(attempt, {}, catalog, nameForms);
    }
    auto& attempts = run.columns[to];
    attempts.insert(attempts.end(), moved.mapped().begin(), moved.mapped().end());
    // The new name may tell a device that was not recognised, or change which one is the column's.
    renameRows(attempts, {.devices = {lowered(backendOf(to))}}, catalog, nameForms);
    separateConflictingRows(to, attempts, catalog, nameForms);
    markRetriesInOtherReports(attempts, run.texts.reports);
}

} // namespace crosshatch
