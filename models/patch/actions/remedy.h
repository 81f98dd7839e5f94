#pragma once

#include "models/patch/actions/order.h"
#include "models/review/finding.h"

namespace crosshatch {

/// The patch that mends a finding, if one does.
constexpr std::optional<PatchAction> remedyFor(FindingKind kind)
{
    switch (kind) {
    case FindingKind::LostGuard:
        return PatchAction::RestoreGuard;
    case FindingKind::DeviceMismatch:
        return PatchAction::Generalize;
    case FindingKind::StaleXFail:
        return PatchAction::Unskip;
    case FindingKind::Regression:
    case FindingKind::NewFailure:
    case FindingKind::RemovedEntry:
    case FindingKind::BrokenAtBase:
    case FindingKind::FailsDifferently:
        return PatchAction::XFail;
    case FindingKind::DroppedDevice:
    case FindingKind::NeverRuns:
        break;
    }
    return std::nullopt;
}

} // namespace crosshatch
