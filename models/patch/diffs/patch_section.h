#pragma once

#include "models/domain/unified_diff.h"

#include <functional>
#include <optional>

namespace crosshatch {

/// What a unified diff says about one file, byte for byte. It points into the diff.
class PatchSection {
public:
    struct Hunk {
        /// Counted from zero, as its header gives it.
        std::size_t firstLine = 0;
        std::string before;
        std::string after;
        /// With its header.
        std::string text;
    };

    /// With no path, for hunks under no header.
    explicit PatchSection(std::string_view diff, const std::string& path = {});

    const std::vector<Hunk>& hunks() const { return m_hunks; }
    /// The offset at which each hunk fits. Nothing if one does not.
    std::optional<std::vector<std::size_t>> placesIn(std::string_view original) const;

    /// Hunks may have moved, as `patch` allows. Nothing if one does not fit, or there is none.
    std::optional<std::string> applyTo(std::string_view original) const;
    /// The whole diff with other hunks for this file, or without the file if there are none.
    std::string withHunks(std::string_view hunks, std::string_view resultBlob) const;

private:
    /// Takes the hunk that starts at m_end.
    void add(const PatchHunk& parsed);

    std::string_view m_diff;
    std::uint32_t m_begin = 0;
    std::uint32_t m_hunksBegin = 0;
    std::uint32_t m_end = 0;
    std::vector<Hunk> m_hunks;
};

using HunksBetween = std::function<std::string(std::string_view before, std::string_view after)>;

/// The hunks that turn `original` into `edited`. Those of `old` that the edits do not touch stay as
/// they were written, but for their line numbers. `old` must apply to `original`.
std::string revisedHunks(const PatchSection& old, std::string_view original,
                         std::string_view edited, const HunksBetween& hunksBetween);

} // namespace crosshatch
