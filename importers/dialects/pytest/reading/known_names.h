#pragma once

#include <string_view>

namespace crosshatch {

/// "skipIf" for `unittest.skipIf` and `unittest.case.skipIf`.
std::string_view unittestName(std::string_view dottedName);

/// Whether we know what the name does, so that its source is neither needed nor followed.
bool isKnownName(std::string_view dottedName);

} // namespace crosshatch
