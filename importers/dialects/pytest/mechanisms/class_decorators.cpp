#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"

// Decorators on a test class, on its bases and on its mixins.
namespace crosshatch {
namespace {

constexpr SiteKind classDecoratorKind("class-decorator", {SiteTrait::Decorates, SiteTrait::OnClass,
                                                          SiteTrait::CoversClass});

void addClassDecorator(SkipSites& sites, const python::Expr& decorator)
{
    addSites(sites, classDecoratorKind, decorator.location(),
             gatesOnClass(decorator.at(decorator.node->children[0])));
}

void readClassDecorators(const python::Expr& owner, const python::ScopePtr& /*scope*/,
                         SkipSites& sites)
{
    for (const python::Node* decorator : decoratorsOf(*owner.node))
        addClassDecorator(sites, owner.at(*decorator));
}

void declareClassDecorator(const python::Spot& spot, Ledger& ledger)
{
    if (!spot.expr.is("decorator")
        || undecorated(*spot.parent->expr.node).type != "class_definition")
        return;
    SkipSites sites;
    addClassDecorator(sites, spot.expr);
    declareSites(ledger, std::move(sites), ownerOf(spot), groupAt(spot.parent));
}

} // namespace

// A class's decorators act before its `pytestmark`.
extern const Mechanism classDecoratorMechanism{.leads = true,
                                               .readScope = readClassDecorators,
                                               .mayDeclare = mayHoldDecoratorGates,
                                               .declare = declareClassDecorator};

} // namespace crosshatch
