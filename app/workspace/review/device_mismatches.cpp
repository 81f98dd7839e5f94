#include "app/workspace/review/device_reach.h"
#include "models/domain/text.h"
#include "models/triage/device_mismatch.h"

#include <algorithm>

namespace crosshatch {
namespace {

Finding mismatchOf(const ReviewContext& context, CellAddress at,
                   const std::optional<PlacedTest>& now)
{
    Finding finding{FindingKind::DeviceMismatch, {at}, "fails on tensors of different devices"};
    finding.cause = std::to_string(raw(context.matrix.groupOf(at.row)));
    if (!now)
        return finding;
    finding.cause = now->test.function->location.place();
    context.suspectSoleEdit(finding, context.placesOf(now->place, at));
    return finding;
}

} // namespace

std::vector<Finding> deviceMismatchFindings(const ReviewContext& context)
{
    const Matrix& matrix = context.matrix;
    std::vector<Finding> findings;
    std::map<std::pair<const TestFunction*, std::uint32_t>, std::size_t> byFunction;
    for (const CellAddress at :
         matrix.cellsThat({Change::Regression, Change::NewFailure, Change::StillFailing})) {
        throwIfStopped(context.stop);
        // One that the base had too is not this change's.
        if (!saysDeviceMismatch(matrix.message(at))
            || (isRed(matrix.before(at).outcome) && saysDeviceMismatch(matrix.messageAtBase(at))))
            continue;
        const auto now = context.atHead(at);
        const auto index =
            now ? byFunction.try_emplace({now->test.function, at.column}, findings.size())
                      .first->second
                : findings.size();
        if (index == findings.size())
            findings.push_back(mismatchOf(context, at, now));
        else
            findings[index].cells.push_back(at);
    }
    // One commit that makes a class device-generic may break many of its tests.
    for (Finding& finding : findings) {
        if (finding.origin.certainty != Origin::Certainty::NoHistory)
            finding.cause = std::to_string(raw(matrix.groupOf(finding.cells.front().row)));
    }
    return findings;
}

} // namespace crosshatch
