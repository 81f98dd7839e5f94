#pragma once

#include <string>
#include <string_view>

namespace crosshatch {

/// The place that tells a failure from others with its message, as "file.py: function". Empty if
/// the traceback has none, or if the message is an operator's own, which is the same failure
/// whichever test called the operator.
std::string tellingFrame(std::string_view traceback, std::string_view message);

} // namespace crosshatch
