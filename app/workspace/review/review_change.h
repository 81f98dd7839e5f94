#pragma once

#include "app/workspace/load_matrix.h"
#include "models/triage/finding.h"

namespace crosshatch {

struct Review {
    /// What to look at first comes first.
    std::vector<Finding> findings;
    /// What could not be looked at, as sentences for the user.
    std::vector<std::string> limits;
    std::vector<Diagnostic> warnings;
};

/// What a change did to each backend. With no repository, what the results alone support. It opens
/// sources of its own, so any thread may call it. Throws Error unless the matrix is a comparison.
Review reviewChange(const Matrix& comparison, const ChangeSources& sources,
                    const Selection* selection = nullptr, const std::stop_token& stop = {});

} // namespace crosshatch
