#pragma once

#include "importers/skips/python/calls.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

/// The `dtypes=` and `dtypesIf…=` of an OpInfo, as sites that omit the dtypes they do not list.
SkipSites omissionsOfInfo(const python::Call& info);

/// The same for the `@dtypes` and `@dtypesIf…` of a test, given with its decorators.
SkipSites omissionsOfTest(const python::Expr& definition);

} // namespace crosshatch
