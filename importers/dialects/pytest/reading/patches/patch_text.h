#pragma once

#include "models/domain/source_file.h"

#include <vector>

namespace crosshatch {

struct PatchLine {
    /// ' ', '+' or '-'.
    char sign = ' ';
    /// Without the sign and the line ending.
    std::string_view text;
    /// Where that text is in the patch.
    std::uint32_t begin = 0;
    std::uint32_t line = 0;
};

struct PatchHunk {
    std::uint32_t oldStart = 0;
    /// What git put after the second `@@`: the class or function around it.
    std::string_view heading;
    std::vector<PatchLine> lines;
};

/// What a patch does to one file.
struct PatchedPath {
    /// Without its first folder, as `patch -p1` reads it, if that is git's `a/` or `b/`.
    std::string path;
    std::vector<PatchHunk> hunks;
};

bool isPatchFile(std::string_view path);

/// The Python files that a unified diff changes. The result points into `text`.
std::vector<PatchedPath> readPatch(std::string_view text);

} // namespace crosshatch
