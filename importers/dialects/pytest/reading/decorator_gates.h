#pragma once

#include "importers/python/names.h"
#include "models/domain/skip_site.h"

namespace crosshatch {

inline constexpr SiteKind pytestMarkKind("pytest-mark", {SiteTrait::Decorates, SiteTrait::Mark});
inline constexpr SiteKind markHelperKind("mark-helper", {SiteTrait::MayDoMore});

/// A quick look at the text, to pass over Python in which no decorator gates a test.
bool mayHoldDecoratorGates(std::string_view source);

/// What applying an expression as a decorator does, through any aliases and wrapper functions.
std::vector<Gate> gatesOf(const python::Expr& decorator);

/// The same for one decorator or a collection of them.
std::vector<Gate> gatesOfAny(const python::Expr& decorators);

/// The same for a decorator of a class, whose flag unittest sees before those of the tests.
std::vector<Gate> gatesOnClass(const python::Expr& decorator);

/// Adds gates, narrowed by `condition`.
void addGates(std::vector<Gate>& all, std::vector<Gate> more, const Condition& condition);

/// Adds a site at `location` for each gate, narrowed by `condition`.
void addSites(SkipSites& sites, SiteKind kind, const Location& location, std::vector<Gate> gates,
              const Condition& condition = {});

void append(SkipSites& sites, SkipSites more);

/// The sites of a list of decorators, each at its own item.
SkipSites sitesOfList(const python::Expr& decorators, SiteKind kind);

/// Reorders sites that were listed in the order of their application. The last skip is the one
/// whose reason is reported; expected failures are all alike, so the first is named.
void putOutermostFirst(SkipSites& sites);

} // namespace crosshatch
