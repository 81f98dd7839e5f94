#pragma once

#include "models/patch/edit.h"

namespace crosshatch {

/// In the form that `git apply` reads.
std::string unifiedDiff(std::span<const EditedFile> files);

} // namespace crosshatch
