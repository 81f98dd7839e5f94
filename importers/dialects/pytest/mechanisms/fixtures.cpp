#include "importers/dialects/pytest/reading/call_gates.h"
#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/mark_readers.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/lineage.h"
#include "models/domain/text.h"

// Calls that skip in pytest's fixtures, and in the hooks of a conftest.py.
// skip_calls.cpp declares them with all other calls.
namespace crosshatch {
namespace {

using python::Expr;

/// The scope, those around it, and those of each conftest.py above its file.
std::vector<python::ScopePtr> fixtureScopes(python::ScopePtr scope)
{
    const python::Module& module = *scope->module;
    std::vector<python::ScopePtr> scopes;
    for (; scope; scope = scope->parent)
        scopes.push_back(scope);
    for (const python::Module* conftest : conftestsAbove(module))
        scopes.push_back(scopeOf(*conftest));
    return scopes;
}

/// A call that only carries out a mark is no site: the mark is.
SkipSites withoutMarkReaders(SkipSites sites, const python::Module& user)
{
    std::erase_if(sites, [&](const SkipSite& site) {
        return std::ranges::any_of(*ownMarksOf(user), [&](const auto& mark) {
            return mark.second.actsAt == site.location;
        });
    });
    return sites;
}

/// Those that a function asks for, and those that they ask for.
void addFixtures(std::vector<Expr>& found, const Expr& function,
                 const std::vector<python::ScopePtr>& scopes)
{
    for (const auto name : python::parameterNames(*function.node)) {
        for (const auto& scope : scopes) {
            const Expr statement = finalValue(name, scope).expr;
            if (!statement || !fixtureDecorator(*statement.node))
                continue;
            const Expr fixture = undecorated(statement);
            if (std::ranges::count(found, fixture.node, &Expr::node) == 0) {
                found.push_back(fixture);
                addFixtures(found, fixture, scopes);
            }
            break;
        }
    }
}

std::vector<Expr> automaticFixturesOf(const python::ScopePtr& scope)
{
    std::vector<Expr> found;
    for (const auto& holder : scope->parent ? std::vector{scope} : fixtureScopes(scope)) {
        if (!holder->block)
            continue;
        for (const python::Node& statement : holder->block->children) {
            const python::Node* decorator = fixtureDecorator(statement);
            if (decorator && contains(decorator->text, "autouse=True"))
                found.push_back({&undecorated(statement), holder});
        }
    }
    return found;
}

std::vector<Expr> hooksAbove(const python::Module& module)
{
    std::vector<Expr> found;
    for (const auto& scope : fixtureScopes(scopeOf(module))) {
        for (const char* name : {"pytest_collection_modifyitems", "pytest_runtest_setup"}) {
            if (const Expr hook = finalValue(name, scope).definition())
                found.push_back(hook);
        }
    }
    return found;
}

void readFixtures(TestReading& test)
{
    const Expr def = undecorated(test.definition);
    std::vector<Expr> fixtures;
    addFixtures(fixtures, def, fixtureScopes(def.scope));
    for (const Expr& fixture : fixtures)
        append(test.function.sites,
               withoutMarkReaders(test.calls.sitesIn(fixture, enterUnbound(fixture), Stage::SetUp),
                                  def.module()));
}

void readAutomaticFixtures(const Expr& owner, const python::ScopePtr& scope, SkipSites& sites)
{
    auto functions = automaticFixturesOf(scope);
    if (owner.is("module"))
        std::ranges::move(hooksAbove(owner.module()), std::back_inserter(functions));
    for (const Expr& function : functions)
        append(sites, withoutMarkReaders(
                          SkipCallFinder().sitesIn(function, enterUnbound(function), Stage::SetUp),
                          owner.module()));
}

} // namespace

extern const Mechanism fixtureMechanism{.readTest = readFixtures,
                                        .readScope = readAutomaticFixtures};

} // namespace crosshatch
