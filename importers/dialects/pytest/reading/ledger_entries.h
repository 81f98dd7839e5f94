#pragma once

#include "importers/python/names.h"
#include "importers/python/walk.h"
#include "models/suite/declared_site.h"

namespace crosshatch {

// What mechanisms need to declare a site. DeclaredSite says what a target and a group are.

/// "outer.inner", or whichever of the two is not empty.
std::string dotted(std::string_view outer, std::string_view inner);
/// The test, class or helper that a node is in or on.
std::string ownerOf(const python::Spot& spot);
/// The group of the sites that one node holds.
std::string groupAt(const python::Spot* spot);

void declareSites(Ledger& ledger, SkipSites sites, const std::string& target,
                  const std::string& group = "");
/// Declares what a mark does, if it is given. `holder` is the node that holds it.
void declareMark(Ledger& ledger, const python::Spot& holder, SiteKind kind,
                 const python::Expr& mark);
/// Adds nothing if the message is empty.
void declareMalformed(Ledger& ledger, const python::Expr& place, std::string message);

/// Adds the decorators, calls and entries below a node, whether or not a test reaches them. One
/// place may be added more than once.
void addDeclaredSites(const python::Expr& root, Ledger& ledger);

/// A quick look at the text, to pass over Python that can hold none.
bool mayDeclareSites(std::string_view source);

} // namespace crosshatch
