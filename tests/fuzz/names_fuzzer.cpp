// The names of jobs, artifacts, folders and tests.

#include "importers/results/columns/column_choice.h"
#include "importers/results/reports/node_ids.h"
#include "importers/results/text/time_values.h"
#include "tests/fuzz/fuzz_input.h"

namespace crosshatch {

void fuzz(std::string_view input)
{
    const std::string text(input);
    const Configuration configuration;
    const ColumnChooser chooser("", configuration);
    const ReportInfo report{.path = text, .evidence = Evidence::Log};
    JobDirectory directory;
    directory.add(report, false);
    require(!chooser.choose(directory.originOf(report), "").column.empty(),
            "a report has a column");
    chooser.columnOf({.name = text});
    candidateDevices(input, "");
    require(input.starts_with(leadingNodeId(input)), "a node id starts its line");
    splitNodeId(input);
    parseTimestamp(input);
    parseSeconds(input);
}

} // namespace crosshatch
