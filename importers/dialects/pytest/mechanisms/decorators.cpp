#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"

// Decorators on a test, the project's own among them.
namespace crosshatch {
namespace {

constexpr SiteKind decoratorKind("decorator", {SiteTrait::Decorates});

void addTestDecorator(SkipSites& sites, const python::Expr& decorator)
{
    for (Gate& gate : gatesOf(decorator.at(decorator.node->children[0]))) {
        const auto kind = gate.stage == Stage::PytestMark ? pytestMarkKind : decoratorKind;
        sites.push_back({kind, decorator.location(), std::move(gate)});
    }
}

bool readTestDecorator(const DecoratorUse& decorator, TestReading& test)
{
    addTestDecorator(test.function.sites, decorator.statement);
    return true;
}

void declareTestDecorator(const python::Spot& spot, Ledger& ledger)
{
    if (!spot.expr.is("decorator")
        || undecorated(*spot.parent->expr.node).type == "class_definition")
        return;
    SkipSites sites;
    addTestDecorator(sites, spot.expr);
    declareSites(ledger, std::move(sites), ownerOf(spot), groupAt(spot.parent));
}

} // namespace

extern const Mechanism decoratorMechanism{.readDecorator = readTestDecorator,
                                          .mayDeclare = mayHoldDecoratorGates,
                                          .declare = declareTestDecorator};

} // namespace crosshatch
