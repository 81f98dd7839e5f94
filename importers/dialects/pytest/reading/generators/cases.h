#pragma once

#include "importers/python/values/flow.h"
#include "models/domain/test_source.h"

namespace crosshatch {

/// One case of a parametrizing decorator, out of any wrapper such as `pytest.param` around it.
struct WrittenCase {
    std::vector<python::Expr> values;
    /// The name or id that it was given.
    python::Expr label;
    SkipSites sites;
};

/// The values of a case for that many parameters.
std::vector<python::Expr> valuesOfCase(const python::Expr& whole, std::size_t count);

/// How a case is labelled if it was given no name. Nothing if that cannot be told.
using Labeller = std::function<std::optional<std::string>(
    const WrittenCase&, const std::vector<std::optional<std::string>>& valueLabels, const Choice&,
    std::size_t index)>;

/// How one parametrizing decorator writes and names its cases.
struct CaseSyntax {
    /// Nothing unless the call is the wrapper of a case.
    std::optional<WrittenCase> (*unwrap)(const python::Expr& call, std::size_t count);
    Labeller labelOf;
};

/// If the names of the cases cannot be told, their sites go to `unplaced`, undecided.
Parametrizer readCases(const python::Expr& parameters, const python::Expr& collection,
                       const CaseSyntax& syntax, SkipSites& unplaced);

} // namespace crosshatch
