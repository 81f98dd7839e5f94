#include "models/patch/actions/making.h"

#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/targets.h"
#include "models/patch/diffs/diff_header.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::vector<CheckedDraft> draftAction(PatchBench& bench, const PatchInputs& inputs)
{
    switch (bench.order.action) {
    case PatchAction::Skip:
        return draftSilencing(bench, Effect::Skip);
    case PatchAction::XFail:
        return draftSilencing(bench, Effect::XFail);
    case PatchAction::Unskip:
        return draftFreeing(bench);
    case PatchAction::Sync: {
        auto drafts = draftFreeing(bench);
        std::ranges::move(draftSilencing(bench, Effect::XFail), std::back_inserter(drafts));
        return drafts;
    }
    case PatchAction::RestoreGuard: {
        const Run* base = bench.matrix.base();
        if (!base)
            throw Error("restore-guard needs a base run to take the guards from (--base)");
        if (base->info.commit.empty())
            throw Error(base->info.name,
                        "the run has no commit to take the guards from; import it with --commit");
        return draftGuards(bench, *inputs.sourcesAt(base->info.commit), inputs.sources);
    }
    case PatchAction::Generalize:
        return draftGeneralizing(bench);
    }
    return {};
}

void writeIssue(const Style& style, PatchBench& bench, PatchPreview& patch)
{
    const auto cells = targetsToSilence(bench, Effect::Skip);
    Targets targets;
    for (const CellTarget& cell : cells) {
        const auto key =
            std::string(style.name) + " " + cell.target.nodeId + " " + cell.target.column;
        patch.edits.push_back({key,
                               "List " + cell.target.nodeId,
                               "",
                               0,
                               {cell.at},
                               bench.order.dropped.contains(key)});
        if (!patch.edits.back().dropped) {
            targets.push_back(&cell.target);
            patch.changing.push_back({cell.at, bench.matrix.after(cell.at).outcome});
        }
    }
    patch.issueText = style.issueText(targets);
}

/// Lists the edits and their blast radius.
void listEdits(const std::vector<CheckedDraft>& drafts, const PatchBench& bench,
               PatchPreview& patch)
{
    std::set<CellAddress> changing;
    std::set<Witness> hidden;
    for (const auto& [draft, cells, alsoHidden] : drafts) {
        const Location place = draft.place();
        SingleEdit& edit =
            patch.edits.emplace_back(SingleEdit{draft.key,
                                                draft.description,
                                                place.file->path,
                                                place.line,
                                                {},
                                                bench.order.dropped.contains(draft.key)});
        std::ranges::transform(cells, std::back_inserter(edit.cells), &ChangingCell::at);
        if (edit.dropped)
            continue;
        if (!draft.caution.empty()
            && std::ranges::count(patch.warnings, draft.caution, &Diagnostic::what) == 0)
            patch.warnings.push_back({edit.path, draft.caution});
        std::ranges::copy_if(
            cells, std::back_inserter(patch.changing),
            [&](const ChangingCell& cell) { return changing.insert(cell.at).second; });
        for (const Witness& witness : alsoHidden) {
            if (hidden.insert(witness).second)
                patch.alsoHidden.push_back(
                    {witness.matrix->head().info.name, witness.column(),
                     witness.matrix->reported(witness.at).nodeId(), witness.outcome(),
                     witness.matrix == &bench.matrix ? std::optional(witness.at) : std::nullopt,
                     draft.key});
        }
    }
    std::ranges::sort(patch.changing, {}, &ChangingCell::at);
    std::ranges::stable_sort(patch.edits, {},
                             [](const SingleEdit& edit) { return std::tie(edit.path, edit.line); });
}

RewrittenFile changeOf(EditedFile file)
{
    const auto& [path, text, inRepository] = *file.original;
    return {path, file.fate == FileFate::Created ? std::nullopt : std::optional(text),
            file.fate == FileFate::Deleted ? std::nullopt : std::optional(std::move(file.text))};
}

} // namespace

PatchPreview makePatch(const PatchInputs& inputs, const Matrix& matrix, PatchOrder order,
                       const std::stop_token& stop)
{
    if (!order.style.empty() && !styleNamed(order.style))
        throw Error(order.style, "is no style; choose from " + joined(patchStyleNames(), ", "));
    if (!silences(order.action))
        order.style.clear();
    const Style* style = styleNamed(order.style);
    if (style && style->requireListName && !order.listFile.empty())
        style->requireListName(order.listFile);

    const VendorOverlay overlay(inputs.sources.trees(), order.overlay);
    PatchBench bench(inputs.stored, matrix, order, overlay.trees(), stop);
    bench.readsRunsCommit = inputs.readsRunsCommit;

    PatchPreview patch;
    if (style && style->issueText) {
        writeIssue(*style, bench, patch);
    } else {
        auto drafts = draftAction(bench, inputs);
        auto files = writeDraftsThatParse(bench, drafts);
        listEdits(drafts, bench, patch);
        for (EditedFile& file : files) {
            if (auto change = overlay.inRepository(changeOf(std::move(file)), inputs.git);
                change.before != change.after)
                patch.files.push_back(std::move(change));
        }
    }
    for (const auto& [path, before, after] : patch.files) {
        if (!before && inputs.sources.trees().front()->read(path))
            throw Error(path, "exists, and is no list of this style; name another file");
        const auto fate = !before ? FileFate::Created
                          : after ? FileFate::Changed
                                  : FileFate::Deleted;
        patch.diff += diffOfFile(path, fate,
                                 inputs.git.hunksBetween(before.value_or(""), after.value_or("")));
    }
    patch.commitMessage = patch.diff.empty() ? "" : commitMessageOf(patch, matrix, order);
    patch.wantedCells = bench.wantedCells;
    std::ranges::copy(bench.index->warnings(), std::back_inserter(patch.warnings));
    std::ranges::move(bench.warnings, std::back_inserter(patch.warnings));
    return patch;
}

} // namespace crosshatch
