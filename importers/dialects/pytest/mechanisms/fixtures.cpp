#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/pytest_cases.h"
#include "importers/dialects/pytest/reading/mark_readers.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/skip_call_finder.h"
#include "importers/python/lineage.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

#include <utility>

// Calls that skip in pytest's fixtures and in the hooks of a conftest.py, and marks on a fixture's
// `params`. They are declared with all other calls and cases.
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

/// Those that a function asks for, and those that they ask for, each with its decorators.
void addFixtures(std::vector<Expr>& found, const Expr& function,
                 const std::vector<python::ScopePtr>& scopes)
{
    for (const auto name : python::parameterNames(*function.node)) {
        for (const auto& scope : scopes) {
            const Expr statement = finalValue(name, scope).expr;
            if (!statement || !fixtureDecorator(*statement.node))
                continue;
            if (std::ranges::count(found, statement.node, &Expr::node) == 0) {
                found.push_back(statement);
                addFixtures(found, undecorated(statement), scopes);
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

bool isParametrizedBy(const TestFunction& function, std::string_view name)
{
    return std::ranges::any_of(function.pytestParametrizers, [&](const Parametrizer& cases) {
        return !cases.choices.empty()
               && std::ranges::count(cases.choices[0].parameters, name, &Parameter::name) > 0;
    });
}

void addParams(const Expr& fixture, TestFunction& function)
{
    const Expr decorator = fixture.at(fixtureDecorator(*fixture.node)->children[0]);
    const auto given = decorator.is("call") ? readCall(decorator).arguments : python::Arguments();
    const std::string name(undecorated(*fixture.node).textOf("name"));
    // The test's own `parametrize` takes the place of the fixture's.
    if (!given.get("params") || isParametrizedBy(function, name))
        return;
    Parametrizer cases =
        readPytestCases({name}, given.get("params"), given.get("ids"), function.sites);
    for (Choice& choice : cases.choices) {
        Condition isThisCase;
        for (const auto part : split(choice.label, "-"))
            isThisCase = std::move(isThisCase) && Condition::idHas({std::string(part)});
        // Another parameter may have the same value.
        if (!function.pytestParametrizers.empty())
            isThisCase = std::move(isThisCase) && undecided();
        for (SkipSite& site : std::exchange(choice.sites, {}))
            addSites(function.sites, site.kind, site.location, {std::move(site.gate)}, isThisCase);
    }
    function.fixtureParametrizers.push_back(std::move(cases));
}

void readFixtures(TestReading& test)
{
    const Expr def = undecorated(test.definition);
    std::vector<Expr> fixtures;
    addFixtures(fixtures, def, fixtureScopes(def.scope));
    for (const Expr& statement : fixtures) {
        addParams(statement, test.function);
        const Expr fixture = undecorated(statement);
        append(test.function.sites,
               withoutMarkReaders(test.calls.sitesIn(fixture, enterUnbound(fixture), Stage::SetUp),
                                  def.module()));
    }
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
