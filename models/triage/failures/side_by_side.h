#pragma once

#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

/// One line of two texts that are laid side by side. A side that lacks it has nothing.
struct PairedLine {
    std::optional<std::string> left;
    std::optional<std::string> right;

    bool operator==(const PairedLine&) const = default;
};

/// One aspect of two cells, such as their tracebacks.
struct SideBySide {
    /// Where each text is from, or why there is none.
    std::string leftCaption;
    std::string rightCaption;
    std::vector<PairedLine> lines;
    /// False if a side is not known, so that nothing can be said to differ.
    bool isComparable = true;
};

struct CellComparison {
    SideBySide messages;
    SideBySide tracebacks;
    SideBySide sources;
};

} // namespace crosshatch
