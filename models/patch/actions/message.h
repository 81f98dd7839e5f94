#pragma once

#include "models/patch/actions/order.h"

namespace crosshatch {

/// The subject, a blank line, and a body that says why and lists the edits.
std::string commitMessageOf(const PatchPreview& patch, const Matrix& matrix,
                            const PatchOrder& order);

} // namespace crosshatch
