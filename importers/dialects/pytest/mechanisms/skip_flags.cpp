#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/reasons.h"

// `__unittest_skip__ = True` in the body of a class, or set on a test by a decorator.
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

std::optional<Gate> gateOfUnittestFlag(std::string_view attribute)
{
    if (attribute == "__unittest_skip__")
        return Gate{};
    if (attribute == "__unittest_expecting_failure__")
        return Gate{Effect::XFail};
    return std::nullopt;
}

} // namespace

extern const Mechanism skipFlagMechanism{.gateOfFlag = gateOfUnittestFlag,
                                         .readScope = readSkipFlag,
                                         .mayDeclare = mentionsSkip,
                                         .declare = declareSkipFlag};

} // namespace crosshatch
