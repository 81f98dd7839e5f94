#include "importers/dialects/pytest/reading/call_gates.h"
#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/skip_call_finder.h"
#include "importers/python/lineage.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

// `skipTest()`, `raise SkipTest`, `pytest.skip()` and their like: in a test and its helpers, at
// import, and in the set-up of a module or a class.
namespace crosshatch {
namespace {

using python::Expr;

bool isSkipTest(std::string_view dottedName)
{
    return unittestName(dottedName) == "SkipTest";
}

void readBody(TestReading& test)
{
    const Expr def = undecorated(test.definition);
    if (test.calls.mayFindSitesIn(def))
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

void addSetUpCalls(SkipSites& sites, const std::vector<Expr>& lineage, const std::string& method,
                   Stage stage)
{
    SkipCallFinder calls(lineage);
    for (const Expr& definition : lineage) {
        const Expr function = methodOf(definition, method);
        if (!function)
            continue;
        append(sites, calls.sitesIn(function, enterUnbound(function), stage));
        if (!contains(function.node->text, "." + method))
            return;
    }
}

void readModuleSetUp(const Expr& owner, const python::ScopePtr& scope, SkipSites& sites)
{
    if (!owner.is("module"))
        return;
    append(sites, SkipCallFinder().sitesIn(owner, scope, Stage::Collection));
    for (const char* name : {"setUpModule", "setup_module"}) {
        if (const Expr setUp = finalValue(name, scope).definition())
            append(sites, SkipCallFinder().sitesIn(setUp, enterUnbound(setUp), Stage::SetUpClass));
    }
}

void readClassSetUp(ClassReading& reading)
{
    for (const char* method : {"setUpClass", "setup_class"})
        addSetUpCalls(reading.testClass.sites, reading.lineage, method, Stage::SetUpClass);
    for (const char* method : {"setUp", "setup_method"})
        addSetUpCalls(reading.testClass.sites, reading.lineage, method, Stage::SetUp);
}

} // namespace

extern const Mechanism skipCallMechanism{.knows = isSkipTest,
                                         .readTest = readBody,
                                         .mayDeclare = mentionsSkip,
                                         .declare = declareSkipCall};

extern const Mechanism setUpMechanism{.readScope = readModuleSetUp, .readClass = readClassSetUp};

} // namespace crosshatch
