#pragma once

#include "importers/skips/python/calls.h"
#include "models/domain/test_source.h"

namespace crosshatch {

/// The cases of PyTorch's `@parametrize`, with the labels that it gives them.
Parametrizer readParametrize(const python::Arguments& arguments);

} // namespace crosshatch
