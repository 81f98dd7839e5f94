#pragma once

#include <string_view>

namespace crosshatch {

/// "skipOps" for any `torch.testing._internal….skipOps`; empty for names from elsewhere.
std::string_view torchName(std::string_view dottedName);

/// "skipIf" for `unittest.skipIf` and `unittest.case.skipIf`.
std::string_view unittestName(std::string_view dottedName);

/// Whether we know what the name does, so that its source is neither needed nor followed.
bool isKnownName(std::string_view dottedName);

} // namespace crosshatch
