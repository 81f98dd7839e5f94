#pragma once

#include "models/review/finding.h"

namespace crosshatch {

struct ReviewContext;

struct Review {
    /// What broke, in a sentence or two.
    std::string verdict;
    /// What to look at first comes first.
    std::vector<Finding> findings;
    /// What could not be looked at, as sentences for the user.
    std::vector<std::string> limits;
    std::vector<Diagnostic> warnings;
};

/// Adds the verdict and the findings that the selection keeps, and what missing results or sources
/// hide.
void addFindings(Review& review, const ReviewContext& context, const Selection* selection);

/// For readers: all that was broken at the base is one finding, the last.
std::vector<Finding> withOldFailuresFolded(std::vector<Finding> findings);

} // namespace crosshatch
