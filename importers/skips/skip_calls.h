#pragma once

#include "importers/skips/python/names.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

/// The `self.skipTest`, `raise SkipTest`, `pytest.skip` and `pytest.xfail` statements of a
/// function and of those defined inside it. `inside` is the function's own scope.
SkipSites skipCallsIn(const python::Expr& function, const python::ScopePtr& inside, Stage stage);

/// A quick look at the text, to pass over code that mentions no skip or xfail.
bool mayHoldSkipCall(const python::Node& node);

} // namespace crosshatch
