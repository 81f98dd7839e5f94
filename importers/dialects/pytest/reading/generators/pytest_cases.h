#pragma once

#include "importers/dialects/pytest/reading/generators/cases.h"

namespace crosshatch {

inline constexpr SiteKind pytestParamKind("pytest-param", {SiteTrait::OnCase});

/// The cases of `pytest.mark.parametrize` or of a fixture's `params`, labelled as pytest does.
Parametrizer readPytestCases(const std::vector<std::string>& names, const python::Expr& values,
                             const python::Expr& givenIds, SkipSites& unplaced);

} // namespace crosshatch
