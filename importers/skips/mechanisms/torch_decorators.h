#pragma once

#include "importers/skips/python/names.h"
#include "models/domain/skip_site.h"

#include <optional>

namespace crosshatch {

/// That a test is generated for a device, for "gpu", or for whichever stands in for "privateuse1".
Condition onDevice(const std::string& device);

/// Whether it is one of the decorators of PyTorch whose meaning is built in.
bool isTorchDecorator(std::string_view name);

/// What such a decorator does. `arguments` is null if it is applied without parentheses.
std::optional<Gate> torchGate(std::string_view name, const python::Arguments* arguments);

} // namespace crosshatch
