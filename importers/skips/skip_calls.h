#pragma once

#include "importers/skips/python/names.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

/// The `self.skipTest`, `raise SkipTest`, `pytest.skip` and `pytest.xfail` statements of a
/// function and of those defined inside it. `inside` is the function's own scope.
SkipSites skipCallsIn(const python::Expr& function, const python::ScopePtr& inside, Stage stage);

} // namespace crosshatch
