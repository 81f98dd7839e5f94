#pragma once

#include "importers/skips/python/calls.h"
#include "models/domain/test_source.h"

namespace crosshatch {

// If the names of the cases cannot be told, the sites of single cases go to `unplaced`, undecided.

/// The cases of PyTorch's `@parametrize`, with the labels that it gives them.
Parametrizer readParametrize(const python::Arguments& arguments, SkipSites& unplaced);

/// The cases of `pytest.mark.parametrize`, with their ids.
Parametrizer readPytestParametrize(const python::Arguments& arguments, SkipSites& unplaced);

} // namespace crosshatch
