#pragma once

#include "models/patch/diffs/patch_section.h"

#include <functional>

namespace crosshatch {

using HunksBetween = std::function<std::string(std::string_view before, std::string_view after)>;

/// The hunks that turn `original` into `edited`. Those of `old` that the edits do not touch stay as
/// they were written, but for their line numbers. `old` must apply to `original`.
std::string revisedHunks(const PatchSection& old, std::string_view original,
                         std::string_view edited, const HunksBetween& hunksBetween);

} // namespace crosshatch
