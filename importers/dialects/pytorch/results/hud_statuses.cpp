// The HUD's one status for each test and job: test_statuses_on_commit, and statusChanges.

#include "importers/dialects/pytorch/results/record_source.h"
#include "importers/dialects/pytorch/results/row_reports.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

Outcome outcomeOfHudStatus(std::string_view word)
{
    const auto status = lowered(trimmed(word));
    return status == "success"   ? Outcome::Pass
           : status == "failure" ? Outcome::Fail
           : status == "flaky"   ? Outcome::Flaky
           : status == "skipped" ? Outcome::Skip
                                 : Outcome::Absent;
}

bool isStatusRow(const Json& row)
{
    return row["classname"] && row["name"] && !row["failure"]
           && (row["new_status"] || (row["status"] && row["job_name"] && !row["time"])
               || outcomeOfHudStatus(row["status"].text()) != Outcome::Absent);
}

void readStatuses(RecordSource& source, Reading& reading)
{
    const bool isChanges = static_cast<bool>(source.record()["new_status"]);
    RowReports reports(source, Evidence::Statuses);
    do {
        const auto status = source.record()[isChanges ? "new_status" : "status"].text();
        // In a list of changes, no status means that the test is gone.
        if (isEnvelope(source) || (isChanges && status.empty()))
            continue;
        const Outcome outcome = outcomeOfHudStatus(status);
        if (outcome == Outcome::Absent)
            source.damage("unknown status \"" + scrubbed(status.substr(0, 40))
                          + "\"; its row was dropped");
        else if (const auto place = reports.placeOf(source.record()))
            addRecord(place->report, place->record, {outcome});
    } while (source.advance());

    reading.reports = reports.finish();
    for (Report& report : reading.reports)
        report.info.partial = isChanges;
    if (isChanges)
        reading.warnings.emplace_back(
            "lists only tests whose status changed; their new status was read");
}

} // namespace

extern const RecordFormat hudStatusesFormat{isStatusRow, readStatuses};

} // namespace crosshatch
