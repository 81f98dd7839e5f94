#pragma once

#include "importers/results/bundle.h"

namespace crosshatch {

inline constexpr const char* trialHeadName = "trial.json";

bool isTrialFolder(const std::filesystem::path& folder);

/// A trial's reports are of edited tests, and would pass for those of the run. Throws Error if the
/// bundle itself is a trial.
Bundle withoutTrials(Bundle bundle);

} // namespace crosshatch
