#include "importers/skips/gates/call_gates.h"
#include "importers/skips/gates/decorator_gates.h"
#include "importers/skips/ledger_entries.h"
#include "importers/skips/mechanism.h"
#include "importers/skips/values/conditions.h"
#include "importers/skips/values/reasons.h"

// `__unittest_skip__ = True` in the body of a class.
namespace crosshatch {
namespace {

using python::Expr;

SkipSites sitesOfSkipFlag(const python::ScopePtr& scope)
{
    const Expr flag = finalValue("__unittest_skip__", scope).expr;
    if (!flag)
        return {};
    const Expr why = finalValue("__unittest_skip_why__", scope).expr;
    return {{"class-flag",
             flag.location(),
             {Effect::Skip, Stage::ClassMark, conditionOf(flag), reasonOf(why)}}};
}

void readSkipFlag(const Expr& owner, const python::ScopePtr& scope, SkipSites& sites)
{
    if (!owner.is("module"))
        append(sites, sitesOfSkipFlag(scope));
}

void declareSkipFlag(const python::Spot& spot, Ledger& ledger)
{
    if (spot.expr.is("assignment") && spot.expr.node->textOf("left") == "__unittest_skip__")
        declareSites(ledger, sitesOfSkipFlag(spot.expr.scope), ownerOf(spot));
}

} // namespace

extern const Mechanism skipFlagMechanism{
    .readScope = readSkipFlag, .mayDeclare = mentionsSkip, .declare = declareSkipFlag};

} // namespace crosshatch
