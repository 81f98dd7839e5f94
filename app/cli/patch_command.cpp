#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/patch/delivery.h"
#include "models/documents/records.h"
#include "models/domain/text.h"
#include "models/files/save_file.h"
#include "models/patch/editing.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <ostream>

namespace crosshatch {
namespace {

struct PatchArguments {
    PatchOrder order;
    std::string action;
    std::vector<std::string> sites;
    std::vector<std::string> dropped;
    bool asMail = false;
    bool applies = false;
    bool listsEdits = false;
};

SitePlace sitePlaceOf(const std::string& given)
{
    const auto digits = afterLast(given, ':');
    SitePlace place{std::string(beforeLast(given, ':'))};
    const auto [end, failure] =
        std::from_chars(digits.data(), digits.data() + digits.size(), place.line);
    if (failure != std::errc() || end != digits.data() + digits.size() || place.path.empty())
        throw Error(given, "--site takes PATH:LINE, as `skips` prints it");
    return place;
}

PatchOrder orderOf(const PatchArguments& arguments, const Options& options,
                   const ChosenCells& cells)
{
    PatchOrder order = arguments.order;
    order.action =
        fromName<PatchAction>(patchActionNames, arguments.action).value_or(PatchAction::Skip);
    if (!arguments.sites.empty() && order.action != PatchAction::Unskip)
        throw Error("--site is for unskip");
    if (!order.style.empty() && !silences(order.action))
        throw Error("--style is for skip and xfail");
    if (const Style* style = styleNamed(order.style);
        style && style->issueText && (arguments.applies || arguments.asMail))
        throw Error("the style " + order.style
                    + " writes the text of an issue, which cannot be applied or mailed");
    for (const std::string& site : arguments.sites)
        order.sites.push_back(sitePlaceOf(site));
    order.dropped.insert(arguments.dropped.begin(), arguments.dropped.end());
    order.staleOnly = order.staleOnly || trimmed(options.filter).empty();
    if (order.sites.empty() || !options.filter.empty())
        cells.selection.forEachCell([&](CellAddress at) { order.cells.push_back(at); });
    return order;
}

std::vector<Diagnostic> remarksOn(const PatchPreview& patch, const PatchOrder& order,
                                  const Matrix& matrix)
{
    std::vector<Diagnostic> remarks = patch.warnings;
    for (const HiddenResult& hidden : patch.alsoHidden) {
        const std::string what = hidden.isFreed ? "is freed too" : "is hidden too";
        remarks.push_back(
            {labelOf(hidden),
             hidden.run.empty()
                 ? what + ", though no run holds it"
                 : what + "; its outcome is " + std::string(nameOf(hidden.outcome))
                       + (hidden.run == matrix.head().info.name ? ""
                                                                : " in the run " + hidden.run)});
    }
    for (const std::string& key : order.dropped) {
        if (std::ranges::count(patch.edits, key, &SingleEdit::key) == 0)
            remarks.push_back({key, "is the key of no edit, so nothing was dropped for it"});
    }
    if (auto shortfall = shortfallOf(patch, order); !shortfall.empty())
        remarks.push_back({"", std::move(shortfall)});
    return remarks;
}

/// One line for each edit and cell, and for each cell that is left out.
void printEdits(const PatchPreview& patch, const Matrix& matrix, Format format, std::ostream& out)
{
    RecordWriter records(format, out,
                         {"edit", "file", "line", "run", "device", "test", "before", "after",
                          "selected", "key", "left_out"});
    std::multimap<std::string_view, const HiddenResult*> others;
    for (const HiddenResult& hidden : patch.alsoHidden)
        others.emplace(hidden.editKey, &hidden);
    const auto addCell = [&](const std::array<std::string_view, 6>& ofCell) {
        for (const auto field : ofCell)
            records.textOrNull(field);
    };
    const auto nodeIdAt = [&](CellAddress at) {
        const ReportedTest reported = matrix.reported(at);
        return reported.nameForm ? reported.nodeId() : "";
    };
    for (const SingleEdit& edit : patch.edits) {
        if (edit.dropped)
            continue;
        const auto add = [&](const std::array<std::string_view, 6>& ofCell) {
            records.textOrNull(edit.description).textOrNull(edit.path).number(edit.line);
            addCell(ofCell);
            records.textOrNull(edit.key).textOrNull("").end();
        };
        for (const CellAddress at : edit.cells) {
            const auto& expected =
                std::ranges::lower_bound(patch.changing, at, {}, &ChangingCell::at)->expected;
            add({matrix.head().info.name, matrix.columns()[at.column].name, nodeIdAt(at),
                 nameOf(matrix.after(at).outcome), expected ? nameOf(*expected) : "runs", "yes"});
        }
        for (auto [one, last] = others.equal_range(edit.key); one != last; ++one) {
            const HiddenResult& hidden = *one->second;
            add({hidden.run, hidden.column, hidden.nodeId,
                 hidden.run.empty() ? "" : nameOf(hidden.outcome),
                 hidden.isFreed ? "runs" : "hidden", "no"});
        }
        if (edit.cells.empty())
            add({});
    }
    for (const auto& [at, why] : patch.leftOut) {
        const auto outcome = nameOf(matrix.after(at).outcome);
        records.textOrNull("").textOrNull("").textOrNull("");
        addCell({matrix.head().info.name, matrix.columns()[at.column].name, nodeIdAt(at), outcome,
                 outcome, "yes"});
        records.textOrNull("").textOrNull(why).end();
    }
    records.finish();
}

ExitStatus patchCommand(const PatchArguments& arguments, const Options& options,
                        const Console& console)
{
    if (arguments.listsEdits && (arguments.applies || arguments.asMail || !options.output.empty()))
        throw Error("--preview only lists the edits; leave out --apply, --mail and -o");
    const ChosenCells cells(options, console);
    const PatchOrder order = orderOf(arguments, options, cells);
    const PatchPreview patch =
        previewPatch(storeOf(options), *cells.matrix, options.sources, order);
    console.warn(remarksOn(patch, order, *cells.matrix));
    const auto status =
        !options.failOn.empty() && patch.isPartial() ? ExitStatus::FailOnMatched : ExitStatus::Done;
    if (arguments.listsEdits) {
        printEdits(patch, *cells.matrix, options.format, console.out);
        return status;
    }

    const auto text =
        arguments.asMail ? patchAsMail(patch, options.sources.repository) : patch.text();
    if (options.writesToFile())
        saveFile(options.output, text);
    else if (!arguments.applies || arguments.asMail || options.output == "-")
        console.out << text;
    if (arguments.applies)
        applyPatch(patch, options.sources.repository);
    if (!patch.files.empty() && (arguments.applies || console.showsProgress)) {
        console.err << (arguments.applies ? "Changed " : "The patch changes ")
                    << counted(patch.files.size(), "file") << ", for "
                    << counted(patch.changing.size(), "cell")
                    << (patch.leftOut.empty()
                            ? ""
                            : "; left out: " + counted(patch.leftOut.size(), "cell"))
                    << ".\n";
    }
    return status;
}

} // namespace

void declarePatchCommand(const Command& program)
{
    Options& options = program.options();
    auto& arguments = program.settings<PatchArguments>();
    PatchOrder& order = arguments.order;
    const Command patch =
        program.addGate("patch", "Write a diff that silences, frees or repairs the selected cells",
                        std::bind_front(patchCommand, std::cref(arguments)));
    patch.text("ACTION", arguments.action, "What to do", "")
        .required()
        .oneOf({patchActionNames.begin(), patchActionNames.end()});
    patch.addRun("RUN");
    patch.addSources().required();
    patch.text("--base", options.base,
               "The run that had the guards, or one for change: in --filter", "RUN");
    patch.text("--style", order.style, "Default: what each test and the repository use", "STYLE")
        .oneOf(patchStyleNames());
    patch.freeText("--reason", order.reason, "What the skips will say", "TEXT");
    patch.freeText("--issue", order.issue, "A link to add to the reason", "URL");
    patch.text("--list", order.listFile, "The list to write to, if there are several or none",
               "PATH");
    patch.text("--overlay", order.overlay, "The folder for patches of files under --source",
               "PATH");
    patch.flag("--flaky", order.includesFlaky, "Silence flaky cells too");
    patch.flag("--stale", order.staleOnly, "With --filter, unskip only what is stale");
    patch.list("--site", arguments.sites, "A site for unskip to remove", "PATH:LINE");
    patch.list("--drop", arguments.dropped, "An edit to leave out, by its key in --preview", "KEY");
    patch.flag("--allow-wider", order.allowsWider,
               "Also write edits that change more than the selected cells");
    patch
        .list("--fail-on", options.failOn, "Exit with 1 if a cell or a site is left out", "partial")
        .oneOf({"partial"});
    patch.flag("--preview", arguments.listsEdits, "List the edits and the cells that they change");
    patch.addFormat();
    patch.flag("--mail", arguments.asMail, "Write a mail for git am, with a commit message");
    patch.flag("--apply", arguments.applies, "Change the working tree: every file or none");
    patch.text("-o,--output", options.output, "Default: standard output", "FILE");
}

} // namespace crosshatch
