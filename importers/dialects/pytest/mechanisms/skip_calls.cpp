#include "importers/dialects/pytest/reading/call_gates.h"
#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/lineage.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"

// `skipTest()`, `raise SkipTest`, `pytest.skip()` and their like, in a test and in its helpers.
namespace crosshatch {
namespace {

bool isSkipTest(std::string_view dottedName)
{
    return unittestName(dottedName) == "SkipTest";
}

void readBody(TestReading& test)
{
    const python::Expr def = undecorated(test.definition);
    append(test.function.sites, test.calls.sitesIn(def, enterUnbound(def), Stage::Body));
}

void declareSkipCall(const python::Spot& spot, Ledger& ledger)
{
    auto gate = gateOfSkipCall(spot.expr);
    if (!gate)
        return;
    gate->condition = reachedWhen(spot) && gate->condition;
    const auto kind = kindOfCallIn(spot.nameOfEnclosing("function_definition"));
    declareSites(ledger, {{kind, spot.expr.location(), std::move(*gate)}}, ownerOf(spot));
}

} // namespace

extern const Mechanism skipCallMechanism{.knows = isSkipTest,
                                         .readTest = readBody,
                                         .mayDeclare = mentionsSkip,
                                         .declare = declareSkipCall};

} // namespace crosshatch
