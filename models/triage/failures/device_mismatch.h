#pragma once

#include <string_view>

namespace crosshatch {

/// Whether a failure's message says that tensors are on different devices, or that one is not the
/// backend's own. A missing kernel is no mismatch.
bool saysDeviceMismatch(std::string_view message);

} // namespace crosshatch
