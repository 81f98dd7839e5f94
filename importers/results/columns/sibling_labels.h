#pragma once

#include "models/domain/attempt.h"

namespace crosshatch {

/// What one report gives to a column.
struct SiblingReport {
    const ReportInfo* info = nullptr;
    std::span<const Attempt> attempts;
};

/// Finds the sibling folders and files that ran the same tests, and gives each report the words of
/// its path that tell them apart: one label for each level, outermost first, and often none.
std::vector<std::vector<std::string>> siblingLabels(std::span<const SiblingReport> reports,
                                                    std::string_view column);

} // namespace crosshatch
