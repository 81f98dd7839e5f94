#pragma once

#include "importers/python/names.h"
#include "models/domain/skip_site.h"

#include <optional>

namespace crosshatch {

/// What a `raise` statement or a call does, if it is `self.skipTest`, `raise SkipTest`,
/// `pytest.skip` or their like.
std::optional<Gate> gateOfSkipCall(const python::Expr& expr);

/// The kind of a site that skips from within the function of that name, or outside any.
SiteKind kindOfCallIn(std::string_view function);

} // namespace crosshatch
