#include "models/patch/actions/actions.h"
#include "models/patch/actions/reach.h"
#include "models/patch/guard_restoration.h"
#include "models/review/lost_guards.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// One for each place and guard, with the selected cells that it is for.
std::vector<CheckedDraft> draftRestorations(PatchBench& bench, SuiteSources& base,
                                            SuiteSources& head)
{
    const std::set selected(bench.order.cells.begin(), bench.order.cells.end());
    std::vector<CellAddress> unexplained;
    std::vector<CheckedDraft> drafts;
    std::set<CellAddress> wanted;
    for (LostGuard& lost : findLostGuards(bench.matrix, base, head, bench.stop, &unexplained)) {
        std::erase_if(lost.cells, [&](CellAddress at) { return !selected.contains(at); });
        // Under an overlay, the bench has the test's file as the vendor's patch leaves it.
        const auto now =
            lost.cells.empty()
                ? std::nullopt
                : traceCell(*bench.index, bench.matrix, lost.cells.front(), bench.stop).test;
        const SkipSite* weakened =
            now && lost.weakened && lost.weakened->location.file->inRepository ? &*lost.weakened
                                                                               : nullptr;
        auto draft = now ? restorationOf(lost.guard, lost.before, *now, weakened, bench.syntax)
                         : std::nullopt;
        auto known = std::ranges::find(drafts, draft ? draft->key : "",
                                       [](const CheckedDraft& one) { return one.draft.key; });
        if (draft && known == drafts.end())
            known = drafts.insert(known, {std::move(*draft)});
        for (const CellAddress at : lost.cells) {
            wanted.insert(at);
            if (known != drafts.end())
                known->changing.push_back(
                    {at, lost.guard.gate.effect == Effect::XFail ? Outcome::XFail : Outcome::Skip});
            else if (const SourceFile& file = *lost.now.function->location.file; !file.inRepository)
                bench.warn(at, "left out: " + outsideRepository(file));
            else
                bench.warn(at, "left out: its guard, at " + lost.guard.location.place()
                                   + " in the base, cannot stand on its own");
        }
    }
    for (const CellAddress at : unexplained) {
        if (selected.contains(at) && wanted.insert(at).second)
            bench.warn(at, "left out: what skipped it in the base was not found");
    }
    bench.wantedCells = wanted.size();
    return drafts;
}

} // namespace

std::vector<CheckedDraft> draftGuards(PatchBench& bench, SuiteSources& base, SuiteSources& head)
{
    auto checked = draftRestorations(bench, base, head);
    std::vector<const Draft*> drafts;
    std::set<CellAddress> cells;
    for (const CheckedDraft& one : checked) {
        drafts.push_back(&one.draft);
        for (const ChangingCell& cell : one.changing)
            cells.insert(cell.at);
    }
    const auto reaches = reachOfDrafts(bench, drafts, cells);
    for (std::size_t at = 0; at < checked.size(); ++at) {
        std::erase_if(checked[at].changing, [&](const ChangingCell& cell) {
            const auto found = reaches[at].find({&bench.matrix, cell.at});
            const bool isMissed = found == reaches[at].end() || found->second.after == Truth::No;
            if (isMissed)
                bench.warn(cell.at, "left out: its old guard would no longer apply to it");
            return isMissed;
        });
        for (const auto& [witness, coverage] : reaches[at]) {
            // A test that ran at the base has shown that the guard's condition is false for it.
            const Outcome before = witness.matrix->before(witness.at).outcome;
            const bool ranUnderGuard =
                coverage.after == Truth::Unknown
                && (isGreen(before) || isRed(before) || witness.matrix != &bench.matrix);
            if (coverage.after != Truth::No && isGreen(witness.outcome()) && !ranUnderGuard)
                checked[at].alsoHidden.push_back(witness);
        }
    }
    std::erase_if(checked, [](const CheckedDraft& one) { return one.changing.empty(); });
    return checked;
}

} // namespace crosshatch
