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
    /// Whether it can be told how each value shows in a test's name.
    bool isRead = true;
};

/// The values of a case for that many parameters.
std::vector<python::Expr> valuesOfCase(const python::Expr& whole, std::size_t count);

/// How a case is labelled if it was given no name. Nothing if that cannot be told.
using Labeller =
    std::function<std::optional<std::string>(const WrittenCase&, const Choice&, std::size_t index)>;
/// Nothing unless the call is the wrapper of a case.
using CaseUnwrapper = std::optional<WrittenCase> (*)(const python::Expr& call, std::size_t count);

/// From "a, b" or `("a", "b")`.
std::vector<std::string> argumentNames(const python::Expr& argument);

/// It is opaque unless it has all cases. The sites of those whose labels cannot be told go to
/// `unplaced`, undecided.
Parametrizer readCases(const std::vector<std::string>& names, const python::Expr& collection,
                       CaseUnwrapper unwrap, const Labeller& labelOf, SkipSites& unplaced);

/// Makes it opaque. The doubted sites may then apply to any name that bears none of its labels.
void doubtLabels(Parametrizer& cases, const python::Expr& place, const SkipSites& doubted,
                 SkipSites& unplaced);
SkipSites sitesOfCases(const Parametrizer& cases);

} // namespace crosshatch
