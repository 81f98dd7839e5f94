#pragma once

#include "importers/python/names.h"
#include "models/domain/declared_site.h"

namespace crosshatch {

/// Adds the decorators, calls and entries below a node, whether or not a test reaches them. One
/// place may be added more than once.
void addDeclaredSites(const python::Expr& root, Ledger& ledger);

/// A quick look at the text, to pass over Python that can hold none.
bool mayDeclareSites(std::string_view source);

} // namespace crosshatch
