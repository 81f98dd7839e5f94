// The input is what the export's frame holds, since no mutation of a frame would pass its checksum.

#include "importers/exports/export_format.h"
#include "importers/results/reports/read_report.h"
#include "importers/results/run_merge.h"
#include "tests/fuzz/fuzz_input.h"

namespace crosshatch {

void fuzz(std::string_view input)
{
    // A zstd frame with a four-byte size, no checksum, and one raw block.
    std::string file = std::string(exportMagic) + "2\n\x28\xB5\x2F\xFD\xA0";
    for (int byte = 0; byte < 4; ++byte)
        file += static_cast<char>(input.size() >> (8 * byte));
    for (int byte = 0; byte < 3; ++byte)
        file += static_cast<char>((input.size() << 3 | 1) >> (8 * byte));
    try {
        const ExportContents contents = decodeExport(file.append(input), "a");
        TestCatalog catalog;
        RunRecords run;
        for (const ExportedRun& exported : contents.runs)
            mergeRun(run, exported.records, contents.catalog, catalog);
        for (const auto& [column, attempts] : run.columns)
            countVerdicts(attempts, run.texts.reports);
    } catch (const Error& error) {
        require(std::string_view(error.what()).starts_with("a: "), "a refusal names the file");
    }
}

} // namespace crosshatch
