#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/workspace/make_patch.h"
#include "app/workspace/save_file.h"
#include "models/domain/text.h"

#include <ostream>

namespace crosshatch {
namespace {

struct PatchArguments {
    std::string action;
    std::string style;
    std::string reason;
};

ExitStatus patchCommand(const PatchArguments& arguments, const Options& options,
                        const Console& console)
{
    const ChosenCells cells(options);
    Sources sources(options.sources, cells.matrix->head().info.commit);
    PatchRequest request{arguments.action == "xfail" ? Effect::XFail : Effect::Skip,
                         {},
                         arguments.reason,
                         arguments.style};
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

} // namespace

void declarePatchCommands(const Command& program)
{
    Options& options = program.options();
    auto& arguments = program.settings<PatchArguments>();
    const Command patch = program.add("patch", "Write a diff that silences the selected red cells",
                                      std::bind_front(patchCommand, std::cref(arguments)));
    patch.text("ACTION", arguments.action, "Skip them, or expect them to fail", "")
        .required()
        .oneOf({"skip", "xfail"});
    patch.addRun("RUN");
    patch.addSources().required();
    patch.text("--base", options.base, "A run to compare with, for change: in --filter", "RUN");
    patch.text("--style", arguments.style, "Default: what suits each test", "STYLE")
        .oneOf(patchStyleNames());
    patch.freeText("--reason", arguments.reason, "What the skips will say", "TEXT");
    patch.text("-o,--output", options.output, "Default: standard output", "FILE");
}

} // namespace crosshatch
