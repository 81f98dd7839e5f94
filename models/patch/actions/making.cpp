#include "models/patch/actions/making.h"

#include "models/domain/text.h"
#include "models/patch/actions/actions.h"
#include "models/patch/actions/targets.h"
#include "models/patch/diffs/diff_header.h"

#include <algorithm>
#include <array>
#include <tuple>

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

/// Whether two parts of a patch would rewrite the same code, or give a list one key twice.
bool clash(const Draft& one, const Draft& other)
{
    const auto rewrittenBy = [](const Draft& draft) {
        std::vector<Location> places;
        for (const Edit& edit : draft.edits) {
            if (edit.begin < edit.end)
                places.push_back({edit.file, edit.begin, edit.end});
        }
        std::ranges::transform(draft.removals, std::back_inserter(places), &Removal::place);
        return places;
    };
    const auto touches = [&](const Draft& draft, const Draft& rewriting) {
        const auto inner = rewrittenBy(draft);
        return std::ranges::any_of(rewrittenBy(rewriting), [&](const Location& place) {
            const auto isInside = [&](const Location& part) {
                return part.file->path == place.file->path && place.begin <= part.begin
                       && part.begin < place.end;
            };
            return std::ranges::any_of(inner, isInside)
                   || std::ranges::any_of(draft.additions, isInside, &NewItem::into);
        });
    };
    return (one.key == other.key && !one.additions.empty()) || touches(one, other)
           || touches(other, one);
}

/// Drafts the order's own action and then each of its other parts.
std::vector<CheckedDraft> draftParts(PatchContext& context, const PatchInputs& inputs)
{
    PatchOrder& order = context.order;
    auto parts = order.otherParts;
    parts.insert(parts.begin(), {order.action, order.cells, order.sites});
    const auto style = order.style;
    std::vector<CheckedDraft> all;
    // By the keys that their styles gave them, and by the lines that they change.
    std::multimap<std::string, std::size_t> earlier;
    const auto namesOf = [&](const Draft& draft) {
        return std::array{draft.key, draft.place(context.syntax).place()};
    };
    for (const PatchPart& part : parts) {
        std::tie(order.action, order.cells, order.sites) =
            std::tie(part.action, part.cells, part.sites);
        order.style = silences(part.action) ? style : "";
        const auto first = all.size();
        for (CheckedDraft& one : draftAction(context, inputs)) {
            one.action = part.action;
            bool clashes = false;
            for (const std::string& name : namesOf(one.draft)) {
                for (auto [other, last] = earlier.equal_range(name); other != last; ++other)
                    clashes = clashes || clash(one.draft, all[other->second].draft);
            }
            for (const ChangingCell& cell : clashes ? one.changing : std::vector<ChangingCell>())
                context.warn(cell.at, "left out: another action edits the same entry; patch it "
                                      "once this patch is applied");
            if (!clashes)
                all.push_back(std::move(one));
        }
        for (auto at = first; at < all.size() && parts.size() > 1; ++at) {
            for (const std::string& name : namesOf(all[at].draft))
                earlier.emplace(name, at);
        }
    }
    // One place may have an edit of each action.
    for (CheckedDraft& one : all) {
        if (parts.size() > 1 && silences(one.action))
            one.draft.key.append(" ").append(patchActionNames.at(raw(one.action)));
    }
    return all;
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
                               {cell.result.at},
                               context.order.dropped.contains(key)});
        if (!patch.edits.back().dropped) {
            targets.push_back(&cell.target);
            patch.changing.push_back(
                {cell.result.at, context.matrix.after(cell.result.at).outcome});
        }
    }
    patch.issueText = style.issueText(targets);
}

/// Adds what the draft changes beside its cells, unless `listed` has it.
void listOthers(const CheckedDraft& checked, const Matrix& matrix, std::set<std::string>& listed,
                std::vector<HiddenResult>& others)
{
    for (const StoredCell& cell : checked.alsoHidden) {
        const auto run = cell.unseen ? "" : cell.matrix->head().info.name;
        const bool isGuess = cell.isGuess();
        if (listed.insert(run + " " + cell.label()).second)
            others.push_back({run, isGuess ? "" : cell.column(),
                              isGuess ? cell.label() : cell.nodeId(), cell.outcome(),
                              cell.matrix == &matrix ? std::optional(cell.at) : std::nullopt,
                              checked.draft.key, checked.isFreeing});
    }
}

/// Lists the edits and their blast radius.
void listEdits(const std::vector<CheckedDraft>& drafts, PatchContext& context, PatchPreview& patch)
{
    std::set<CellAddress> changing;
    std::set<std::string> hidden;
    std::set<std::string> cautions;
    for (const CheckedDraft& checked : drafts) {
        const Draft& draft = checked.draft;
        const Location place = draft.place(context.syntax);
        SingleEdit& edit =
            patch.edits.emplace_back(SingleEdit{draft.key,
                                                draft.description,
                                                place.file->path,
                                                place.line,
                                                {},
                                                context.order.dropped.contains(draft.key),
                                                checked.action});
        std::ranges::transform(checked.changing, std::back_inserter(edit.cells), &ChangingCell::at);
        if (edit.dropped)
            continue;
        if (!draft.caution.empty() && cautions.insert(draft.caution).second)
            patch.warnings.push_back({edit.path, draft.caution});
        std::ranges::copy_if(
            checked.changing, std::back_inserter(patch.changing),
            [&](const ChangingCell& cell) { return changing.insert(cell.at).second; });
        listOthers(checked, context.matrix, hidden, patch.alsoHidden);
    }
    std::set<std::string> spared;
    for (const CheckedDraft& checked : context.refused)
        listOthers(checked, context.matrix, spared, patch.spared);
    std::ranges::sort(patch.changing, {}, &ChangingCell::at);
    std::ranges::stable_sort(patch.edits, {},
                             [](const SingleEdit& edit) { return std::tie(edit.path, edit.line); });
}

void listLeftOut(const PatchContext& context, PatchPreview& patch)
{
    constexpr std::string_view heading = "left out: ";
    for (const auto& [at, said] : context.wanted) {
        if (!std::ranges::binary_search(patch.changing, at, {}, &ChangingCell::at))
            patch.leftOut.push_back(
                {at, said.empty() ? "its edit was dropped"
                                  : said.substr(said.starts_with(heading) ? heading.size() : 0)});
    }
    patch.sitesLeftOut = context.sitesLeftOut;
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
    const auto isSilencing = [](const PatchPart& part) { return silences(part.action); };
    if (!silences(order.action) && std::ranges::none_of(order.otherParts, isSilencing))
        order.style.clear();
    const Style* style = styleNamed(order.style);
    if (style && style->issueText && !order.otherParts.empty())
        throw Error(order.style, "writes the text of an issue, which has one action for all cells");
    if (style && style->requireListName && !order.listFile.empty())
        style->requireListName(order.listFile);

    const VendorOverlay overlay(inputs.sources.trees(), order.overlay);
    PatchContext context(inputs.stored, matrix, order, overlay.trees(), stop);
    context.readsRunsCommit = inputs.readsRunsCommit;

    PatchPreview patch;
    if (style && style->issueText) {
        writeIssue(*style, context, patch);
    } else {
        auto drafts = draftParts(context, inputs);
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
    listLeftOut(context, patch);
    std::ranges::copy(context.index->warnings(), std::back_inserter(patch.warnings));
    std::ranges::move(context.warnings, std::back_inserter(patch.warnings));
    return patch;
}

} // namespace crosshatch
