#pragma once

#include "models/triage/matrix.h"

#include <string>
#include <vector>

namespace crosshatch {

class Selection;

/// What a comparison shows at a glance, as sentences for the user.
struct ChangeVerdict {
    /// What broke. It reads as all clear only if there are no gaps.
    std::string headline;
    /// What could not be compared.
    std::vector<std::string> gaps;
};

/// Of the cells that a selection keeps, or of all.
ChangeVerdict verdictOnChange(const Matrix& comparison, const Selection* selection);

} // namespace crosshatch
