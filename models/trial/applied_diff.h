#pragma once

#include "models/domain/source_tree.h"

#include <cstdint>
#include <string_view>

namespace crosshatch {

struct AppliedFile {
    std::string path;
    /// Nothing on the side that lacks the file.
    std::optional<std::string> before;
    std::optional<std::string> after;
    /// The lines that only `before` has, and those that only `after` has, counted from 1.
    std::vector<std::uint32_t> removedLines;
    std::vector<std::uint32_t> addedLines;
};

/// Applies, in memory, what git, `diff -u` or a person wrote. Hunks may have moved, and their line
/// ends may differ from the file's. Throws an Error that starts with `name` unless all of it fits.
std::vector<AppliedFile> applyDiff(const SourceTree& tree, std::string_view diff,
                                   const std::string& name);

/// Where a line of an edited file stood before the diff.
std::uint32_t lineBeforeDiff(std::string_view diff, std::string_view path, std::uint32_t line);

} // namespace crosshatch
