#include "importers/dialects/pytorch/results/run_test_log.h"
#include "importers/results/reports/report_format.h"
#include "models/domain/run.h"
#include "models/suite/backend.h"

namespace crosshatch {
namespace {

void addCaveatsOfSource(const ReportInfo& report, std::string_view column, ColumnFacts& facts)
{
    if (report.evidence == Evidence::Statuses)
        facts.caveats.emplace("The HUD's statuses count an xfail as a skip and an xpass as a "
                              "failure, and have no messages.");
    else if (report.evidence == Evidence::ShardSummary)
        facts.caveats.emplace("Ascend's shard files count an xfail as a pass; only its message, "
                              "where there is one, tells them apart.");
    if (report.job.id != 0 && report.job.name.empty() && report.job.runner.empty()
        && backendOf(column) == "cuda" && facts.reasons.contains("test names"))
        facts.caveats.emplace("Without its job's name ROCm looks like CUDA; import the HUD's "
                              "commit reply too, or give --device.");
}

} // namespace

// JUnit comes before JSON and CSV, whose looks a message in it may have.
// clang-format off
CROSSHATCH_REGISTER(ReportFormat, pytorchReportFormats,
    attemptReportFormat,
    junitFormat,
    jsonFormat,
    csvFormat);
// clang-format on

extern const ResultFormats pytorchFormats{
    .formats = pytorchReportFormats,
    .driverLog = readerOfRunTest,
    .addCaveats = addCaveatsOfSource,
};

} // namespace crosshatch
