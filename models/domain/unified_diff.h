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
    /// Where its header starts in the patch, and where the last line of that header does.
    std::uint32_t begin = 0;
    std::uint32_t pathLine = 0;
    std::vector<PatchHunk> hunks;
};

bool isPatchFile(std::string_view path);

/// The result points into `text`. Hunks under no header have an empty path. libgit2's parser gives
/// no offsets, and refuses the patches that were edited by hand or not written by git.
std::vector<PatchedPath> readDiff(std::string_view text);
/// Its Python files alone.
std::vector<PatchedPath> readPatch(std::string_view text);

} // namespace crosshatch
