#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// The `Cases:` block of an issue of torch-xpu-ops.
std::string xpuIssueText(const Targets& targets);

} // namespace crosshatch
