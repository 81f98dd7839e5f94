#include "models/review/review_context.h"

namespace crosshatch {
namespace {

/// Whether the same test still fails, as the entry expects, on some other device.
bool isStillNeeded(const ReviewContext& context, CellAddress at, const Location& entry)
{
    for (std::uint32_t column = 0; column < context.matrix.columnCount(); ++column) {
        const CellAddress other{at.row, column};
        if (context.matrix.after(other).outcome != Outcome::XFail)
            continue;
        const auto causes = context.head->explain(context.matrix, other, context.stop).causes;
        if (!causes.empty() && causes.front().site.location == entry)
            return true;
    }
    return false;
}

} // namespace

std::vector<Finding> staleXFailFindings(const ReviewContext& context)
{
    const Matrix& matrix = context.matrix;
    std::vector<Finding> findings;
    std::map<TestPlace, Finding> edits;
    for (const CellAddress at : matrix.cellsThat({Change::StaleXFail})) {
        throwIfStopped(context.stop);
        Finding& finding = findings.emplace_back(
            Finding{FindingKind::StaleXFail, {at}, "expected to fail, and now passing"});
        finding.cause = std::to_string(raw(matrix.groupOf(at.row)));
        const auto now = context.atHead(at);
        if (!now)
            continue;
        Explanation explanation = context.head->explain(matrix, at, context.stop);
        if (!explanation.causes.empty()) {
            explanation.causes.resize(1);
            const Location& entry = explanation.causes.front().site.location;
            finding.findingSources.push_back(
                {isStillNeeded(context, at, entry) ? "entry to narrow" : "stale entry", entry});
            finding.cause = entry.file->path;
        }
        if (!context.history)
            continue;

        // An entry that the base's test lacked was wrong from the start.
        if (matrix.before(at).outcome != Outcome::XFail && !explanation.causes.empty()) {
            context.head->addOrigins(explanation, context.stop);
            const Origin& origin = explanation.causes.front().origin;
            if (context.history->contains(origin.commit.id)
                || origin.certainty == Origin::Certainty::NotCommitted) {
                finding.origin = origin;
                continue;
            }
        }
        const auto [edit, isNew] = edits.try_emplace(now->place);
        if (isNew)
            context.suspectSoleEdit(edit->second, context.placesOf(now->place, at));
        finding.origin = edit->second.origin;
        finding.originIsLikely = edit->second.originIsLikely;
        if (finding.originIsLikely)
            finding.cause.clear();
    }
    return findings;
}

} // namespace crosshatch
