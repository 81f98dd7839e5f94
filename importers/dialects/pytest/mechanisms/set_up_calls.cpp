#include "importers/dialects/pytest/reading/call_gates.h"
#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/lineage.h"
#include "models/domain/text.h"

// Calls that skip before any test runs: at import, and in the set-up of a module or a class.
// skip_calls.cpp declares them with all other calls.
namespace crosshatch {
namespace {

using python::Expr;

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

extern const Mechanism setUpMechanism{.readScope = readModuleSetUp, .readClass = readClassSetUp};

} // namespace crosshatch
