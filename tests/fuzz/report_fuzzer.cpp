// Takes a file named FUZZED_FILE the whole way from its bytes to a run.

#include "importers/results/archives/unpacking.h"
#include "importers/results/reports/report_records.h"
#include "importers/results/run_builder.h"
#include "tests/fuzz/fuzz_input.h"
#include "tests/support/memory_source.h"

namespace crosshatch {
namespace {

void checkReport(const Report& report)
{
    for (const Record& record : report.records) {
        require(record.group < report.groups.size() && record.name < report.names.size()
                    && record.message < report.messages.size()
                    && raw(record.detail) < report.details.size(),
                "a record refers to its own report");
        require(record.outcome != Outcome::Absent, "a record has an outcome");
        require(!report.names[record.name].empty(), "a test has a name");
    }
}

} // namespace

void fuzz(std::string_view input)
{
    TestCatalog catalog;
    RunBuilder builder(catalog, {}, "");
    builder.add([] {
        Report report;
        addRecord(report, recordFor(report, {"test/test_a.py", "TCUDA", "test_a_cuda"}), {});
        return report;
    }());
    Configuration configuration;
    MemorySource source(input);
    readPacked(FUZZED_FILE, source, {.limits = {.freeBytes = 1 << 20}},
               [&](const Reading& reading) {
                   for (const Report& report : reading.reports) {
                       checkReport(report);
                       builder.add(report);
                   }
                   for (const ListedJob& listed : reading.jobs)
                       builder.add(listed.job);
                   try {
                       if (reading.configuration)
                           configuration = parseConfiguration(*reading.configuration, "a");
                   } catch (const Error& error) {
                       require(std::string_view(error.what()).starts_with("a:"),
                               "a mistake names its line");
                   }
               });
    const RunRecords run = builder.finish(configuration).records;
    for (const auto& [column, attempts] : run.columns)
        require(countVerdicts(attempts, run.texts.reports)[Outcome::Absent] == 0,
                "a cell has a verdict");
}

} // namespace crosshatch
