#pragma once

#include "models/domain/unified_diff.h"

namespace crosshatch {

// What indentation tells of a changed line. A hunk is no whole Python, so it cannot be parsed.

/// Whether a line is in the file together with a changed one: both before the patch, or both after.
bool isBeside(const PatchLine& line, const PatchLine& changed);

/// The name of the `def` or `class` that the line decorates or is in; empty if there is none, or
/// the hunk does not show it.
std::string_view ownerOfLine(const PatchHunk& hunk, std::size_t index);
/// Whether the hunk shows that the line is not within brackets.
bool standsInBlock(const PatchHunk& hunk, std::size_t index);
/// The line that opens the call which this one gives arguments to; `index` if there is none.
std::size_t callOfLine(const PatchHunk& hunk, std::size_t index);
/// The outermost of the `if`s that stand directly around the line; `index` if the hunk shows none.
std::size_t guardOfLine(const PatchHunk& hunk, std::size_t index);

} // namespace crosshatch
