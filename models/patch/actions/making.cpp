#include "models/patch/actions/making.h"

#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/targets.h"
#include "models/patch/diffs/diff_header.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::vector<CheckedDraft> draftAction(PatchContext& context, const PatchInputs& inputs)
{
    switch (context.order.action) {
    case PatchAction::Skip:
        return draftSilencing(context, Effect::Skip);
    case PatchAction::XFail:
        return draftSilencing(context, Effect::XFail);
    case PatchAction::Unskip:
        return draftFreeing(context);
    case PatchAction::Sync: {
        auto drafts = draftFreeing(context);
        std::ranges::move(draftSilencing(context, Effect::XFail), std::back_inserter(drafts));
        return drafts;
    }
    case PatchAction::RestoreGuard: {
        const Run* base = context.matrix.base();
        if (!base)
            throw Error("restore-guard needs a base run to take the guards from (--base)");
        if (base->info.commit.empty())
            throw Error(base->info.name,
                        "the run has no commit to take the guards from; import it with --commit");
        return draftGuards(context, *inputs.sourcesAt(base->info.commit), inputs.sources);
    }
    case PatchAction::Generalize:
        return draftGeneralizing(context);
    }
    return {};
}

void writeIssue(const Style& style, PatchContext& context, PatchPreview& patch)
{
    const auto cells = targetsToSilence(context, Effect::Skip);
    Targets targets;
    for (const CellTarget& cell : cells) {
        const auto key =
            std::string(style.name) + " " + cell.target.nodeId + " " + cell.target.column;
        patch.edits.push_back({key,
                               "List " + cell.target.nodeId,
                               "",
                               0,
                               {cell.at},
                               context.order.dropped.contains(key)});
        if (!patch.edits.back().dropped) {
            targets.push_back(&cell.target);
            patch.changing.push_back({cell.at, context.matrix.after(cell.at).outcome});
        }
    }
    patch.issueText = style.issueText(targets);
}

/// Lists the edits and their blast radius.
void listEdits(const std::vector<CheckedDraft>& drafts, const PatchContext& context,
               PatchPreview& patch)
{
    std::set<CellAddress> changing;
    std::set<StoredCell> hidden;
    for (const auto& [draft, cells, alsoHidden] : drafts) {
        const Location place = draft.place();
        SingleEdit& edit =
            patch.edits.emplace_back(SingleEdit{draft.key,
                                                draft.description,
                                                place.file->path,
                                                place.line,
                                                {},
                                                context.order.dropped.contains(draft.key)});
        std::ranges::transform(cells, std::back_inserter(edit.cells), &ChangingCell::at);
        if (edit.dropped)
            continue;
        if (!draft.caution.empty()
            && std::ranges::count(patch.warnings, draft.caution, &Diagnostic::what) == 0)
            patch.warnings.push_back({edit.path, draft.caution});
        std::ranges::copy_if(
            cells, std::back_inserter(patch.changing),
            [&](const ChangingCell& cell) { return changing.insert(cell.at).second; });
        for (const StoredCell& storedCell : alsoHidden) {
            if (hidden.insert(storedCell).second)
                patch.alsoHidden.push_back(
                    {storedCell.matrix->head().info.name, storedCell.column(),
                     storedCell.matrix->reported(storedCell.at).nodeId(), storedCell.outcome(),
                     storedCell.matrix == &context.matrix ? std::optional(storedCell.at)
                                                          : std::nullopt,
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
    PatchContext context(inputs.stored, matrix, order, overlay.trees(), stop);
    context.readsRunsCommit = inputs.readsRunsCommit;

    PatchPreview patch;
    if (style && style->issueText) {
        writeIssue(*style, context, patch);
    } else {
        auto drafts = draftAction(context, inputs);
        auto files = writeDraftsThatParse(context, drafts);
        listEdits(drafts, context, patch);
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
    patch.wantedCells = context.wantedCells;
    std::ranges::copy(context.index->warnings(), std::back_inserter(patch.warnings));
    std::ranges::move(context.warnings, std::back_inserter(patch.warnings));
    return patch;
}

} // namespace crosshatch
