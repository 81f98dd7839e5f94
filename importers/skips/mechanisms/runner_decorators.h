#pragma once

#include "importers/skips/python/names.h"
#include "models/domain/skip_site.h"

#include <optional>

namespace crosshatch {

/// What a decorator of unittest or a mark of pytest does. `arguments` is null if it is applied
/// without parentheses.
std::optional<Gate> runnerGate(std::string_view dottedName, const python::Arguments* arguments);

} // namespace crosshatch
