#pragma once

#include <string_view>

namespace crosshatch {

/// In the name of each file of a trial that could pass for one of a run: its reports and logs,
/// which are of edited tests, and its edited lists. A name stays with a file that is packed or
/// moved.
inline constexpr std::string_view trialFileMark = ".crosshatch-trial";

} // namespace crosshatch
