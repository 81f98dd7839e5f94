#include "models/review/guard_fate.h"
#include "models/review/lost_guards.h"
#include "models/review/review_context.h"
#include "models/triage/failures/failure_text.h"

namespace crosshatch {
namespace {

std::string skippedThenFailing(std::string_view reason)
{
    const auto line = headlineOf(reason);
    return "was skipped" + (line.empty() ? "" : " (\"" + line + "\")") + ", and now runs and fails";
}

Finding findingOfLoss(const ReviewContext& context, const LostGuard& lost)
{
    Finding finding{FindingKind::LostGuard,
                    lost.cells,
                    skippedThenFailing(context.matrix.messageAtBase(lost.skipped))
                        + (lost.weakened ? ", because its guard was edited"
                                         : ", because its guard was left behind"),
                    {{"old guard", lost.guard.location, true}}};
    if (lost.weakened)
        finding.findingSources.push_back({"guard now", lost.weakened->location});

    const auto now = context.atHead(lost.cells.front());
    const auto before = context.atBase(lost.skipped);
    if (now && before) {
        ChangeHistory& history = *context.history;
        GuardFate fate(lost.guard, lost.before, history.base().normalizer(), context.stop);
        fate.addOthers(lost.now, history.head().normalizer());
        // Of a guard that was first reworded and then weakened or removed, the last edit is to
        // blame.
        finding.origin =
            history.since({now->place, before->place}, [&](auto& test, Revision& revision) {
                return fate.in(test, revision.normalizer()).kind == GuardFate::Kind::Gone;
            });
    }
    // A class's guard, or the same one on many tests, is lost by one edit.
    finding.cause = finding.detail;
    return finding;
}

/// Results alone cannot tell a lost guard from a test that was enabled on purpose, or from a
/// machine that changed. Only a move makes it likely.
bool changedClass(const Matrix& matrix, CellAddress at)
{
    const auto oldSelf = matrix.movedFrom(at);
    return oldSelf && oldSelf->nameForm->className != matrix.nameForm(at)->className;
}

} // namespace

std::vector<Finding> lostGuardFindings(const ReviewContext& context)
{
    const Matrix& matrix = context.matrix;
    std::vector<Finding> findings;
    std::vector<CellAddress> unexplained;
    if (context.base) {
        for (const LostGuard& lost :
             findLostGuards(matrix, *context.base, *context.head, context.stop, unexplained))
            findings.push_back(findingOfLoss(context, lost));
    } else {
        unexplained = matrix.cellsThat({Change::NewFailure});
    }
    for (const CellAddress at : unexplained) {
        if (matrix.before(at).outcome != Outcome::Skip || !changedClass(matrix, at))
            continue;
        const auto detail = skippedThenFailing(matrix.messageAtBase(at))
                            + " in another class, so its guard was probably left behind";
        Finding finding{FindingKind::LostGuard, {at}, detail, {}, {}, false, detail};
        if (const auto now = context.history ? context.atHead(at) : std::nullopt)
            context.suspectSoleEdit(finding, context.placesOf(now->place, at));
        findings.push_back(std::move(finding));
    }
    return findings;
}

} // namespace crosshatch
