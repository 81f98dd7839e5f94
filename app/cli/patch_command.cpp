#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/workspace/make_patch.h"
#include "app/workspace/save_file.h"
#include "models/domain/text.h"

#include <ostream>

namespace crosshatch {

ExitStatus patchCommand(const Options& options, const Console& console)
{
    const ChosenCells cells(options);
    Sources sources(options.sources, cells.matrix->head().info.commit);
    PatchRequest request{options.action == "xfail" ? Effect::XFail : Effect::Skip,
                         {},
                         options.reason,
                         options.style};
    cells.selection.forEachCell([&](CellAddress at) { request.cells.push_back(at); });

    Patch patch = makePatch(storeOf(options), *cells.matrix, sources, request);
    if (patch.redCells == 0) {
        patch.warnings.push_back({"", "none of the selected cells is red, so the patch is empty"});
    } else if (patch.silencedCells < patch.redCells) {
        patch.warnings.push_back({"", "the patch covers " + std::to_string(patch.silencedCells)
                                          + " of " + counted(patch.redCells, "red cell")});
    }
    console.warn(sources.takeWarnings());
    console.warn(patch.warnings);
    if (options.output.empty() || options.output == "-")
        console.out << patch.diff;
    else
        saveFile(options.output, patch.diff);
    return ExitStatus::Done;
}

} // namespace crosshatch
