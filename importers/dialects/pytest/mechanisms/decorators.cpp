#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"

// Decorators on a test, on its class and on the bases of that, the project's own among them.
namespace crosshatch {
namespace {

constexpr SiteKind decoratorKind("decorator", {SiteTrait::Decorates});
constexpr SiteKind classDecoratorKind("class-decorator", {SiteTrait::Decorates, SiteTrait::OnClass,
                                                          SiteTrait::CoversClass});

void addDecorator(SkipSites& sites, const python::Expr& decorator, bool isOnClass)
{
    const python::Expr applied = decorator.at(decorator.node->children[0]);
    if (isOnClass)
        return addSites(sites, classDecoratorKind, decorator.location(), gatesOnClass(applied));
    for (Gate& gate : gatesOf(applied)) {
        const bool isMark = gate.stage == Stage::PytestMark || gate.stage == Stage::OwnMark;
        addSites(sites, isMark ? pytestMarkKind : decoratorKind, decorator.location(),
                 {std::move(gate)});
    }
}

bool readTestDecorator(const DecoratorUse& decorator, TestReading& test)
{
    addDecorator(test.function.sites, decorator.statement, false);
    return true;
}

void readClassDecorators(const python::Expr& owner, const python::ScopePtr& /*scope*/,
                         SkipSites& sites)
{
    for (const python::Node* decorator : decoratorsOf(*owner.node))
        addDecorator(sites, owner.at(*decorator), true);
}

void declareDecorator(const python::Spot& spot, Ledger& ledger)
{
    if (!spot.expr.is("decorator"))
        return;
    SkipSites sites;
    addDecorator(sites, spot.expr, undecorated(*spot.parent->expr.node).type == "class_definition");
    declareSites(ledger, std::move(sites), ownerOf(spot), groupAt(spot.parent));
}

} // namespace

// A class's decorators act before its `pytestmark`.
extern const Mechanism classDecoratorMechanism{.leads = true, .readScope = readClassDecorators};

extern const Mechanism decoratorMechanism{.readDecorator = readTestDecorator,
                                          .mayDeclare = mayHoldDecoratorGates,
                                          .declare = declareDecorator};

} // namespace crosshatch
