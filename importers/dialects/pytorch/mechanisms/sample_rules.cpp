#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "models/domain/text.h"

// `SkipRule`, which `sample_skips_and_xfails` applies to some samples of an operator. An
// `XFailRule` is no site, since its test is reported as passed and goes on with the next sample.
namespace crosshatch {
namespace {

using python::Expr;

/// One list of rules often serves several tests.
constexpr SiteKind sampleRuleKind("sample-rule", {SiteTrait::InOperatorEntry});

void addSampleRule(SkipSites& sites, const Expr& rule, const Condition& condition)
{
    if (!rule.is("call") || python::lastName(rule.node) != "SkipRule")
        return;
    // Which samples there are, and whether an earlier rule takes them, shows only at run time.
    const Gate gate{Effect::Skip, Stage::Body,
                    predicateOf(readCall(rule).arguments.get(0, "op_match_fn")) && undecided(),
                    ReasonPattern("Skipped!")};
    addSites(sites, sampleRuleKind, rule.location(), {gate}, condition);
}

bool readSampleRules(const DecoratorUse& decorator, TestReading& test)
{
    if (decorator.call.calleeName() != "sample_skips_and_xfails")
        return false;
    for (const Element& rule : elementsOf(decorator.call.arguments.get(0, "rules")).items)
        addSampleRule(test.function.sites, resolve(rule.expr).expr, rule.condition);
    return true;
}

void declareSampleRule(const python::Spot& spot, Ledger& ledger)
{
    SkipSites sites;
    addSampleRule(sites, spot.expr, {});
    if (!sites.empty())
        declareSites(ledger, std::move(sites),
                     constantOf(readCall(spot.expr).arguments.get(2, "name")).value_or(""),
                     groupAt(&spot));
}

} // namespace

extern const Mechanism sampleRuleMechanism{
    .readDecorator = readSampleRules,
    .mayDeclare = [](std::string_view source) { return contains(source, "SkipRule("); },
    .declare = declareSampleRule};

} // namespace crosshatch
