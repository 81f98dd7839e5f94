#pragma once

#include "models/domain/text.h"

namespace crosshatch {

/// "skipOps" for any `torch.testing._internal….skipOps`; empty for names from elsewhere.
inline std::string_view torchName(std::string_view dottedName)
{
    return dottedName.starts_with("torch.testing._internal.") ? afterLast(dottedName, '.') : "";
}

} // namespace crosshatch
