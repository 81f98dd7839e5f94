#pragma once

#include "models/domain/unified_diff.h"

#include <optional>

namespace crosshatch {

/// Python that is put together from lines of other files, and knows where each came from.
class SplicedText {
public:
    /// `text` is a line of `file`, without its ending.
    void addLine(const std::shared_ptr<const SourceFile>& file, std::string_view text,
                 std::uint32_t line);
    const std::string& text() const { return m_text; }
    /// Where a range of this text was written. A range that spans files is cut at the first's end.
    Location original(const Location& here) const;

private:
    struct Line {
        std::uint32_t begin = 0;
        Location origin;
    };

    std::string m_text;
    std::vector<Line> m_lines;
};

struct LaidPatch {
    /// The upstream file as the patch leaves it.
    SplicedText result;
    /// For each changed line of the patch, by its number there: the upstream line that it removes
    /// or is put before.
    std::vector<std::pair<std::uint32_t, Location>> upstreamLines;
};

/// Also takes a file that the patch has been applied to. Nothing if a hunk fits neither way.
std::optional<LaidPatch> layPatch(const std::shared_ptr<const SourceFile>& patch,
                                  const PatchedPath& changes,
                                  const std::shared_ptr<const SourceFile>& upstream);

} // namespace crosshatch
