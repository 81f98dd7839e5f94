#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/class_uses.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/lineage.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

// A decorator that is called, as in `unittest.expectedFailure(TestFoo.test_bar)`.
namespace crosshatch {
namespace {

using python::Expr;
using python::lastName;

SkipSites sitesOfAppliedDecorator(const Expr& call)
{
    const Expr list = call.child("arguments");
    if (!list || list.node->children.size() != 1)
        return {};
    const python::Node& test = list.node->children[0];
    const std::string name(lastName(&test));
    const bool isLookedUp = name == "getattr";
    if (test.type == "identifier" && name.starts_with("Test")) {
        SkipSites sites;
        addSites(sites, "applied-decorator", call.location(), gatesOnClass(call.child("function")));
        return sites;
    }
    if (!isLookedUp && (test.type != "attribute" || !name.starts_with("test")))
        return {};
    SkipSites sites;
    addSites(sites, "applied-decorator", call.location(), gatesOf(call.child("function")),
             isLookedUp ? undecided()
                        : Condition::is(fact::function, {name})
                              || Condition::is(fact::reportedName, {name}));
    return sites;
}

SkipSites sitesOfWrappers(const std::vector<Expr>& wrappers)
{
    SkipSites sites;
    for (const Expr& call : wrappers)
        addSites(sites, "applied-decorator", call.location(), gatesOf(call.child("function")));
    return sites;
}

/// `test_a = unittest.skip("…")(test_a)` lies outside all that the `def` has.
void readWrappers(TestReading& test)
{
    const SkipSites applied = sitesOfWrappers(test.wrappers);
    test.function.sites.insert(test.function.sites.begin(), applied.begin(), applied.end());
}

void readAppliedDecorators(ClassReading& reading)
{
    forEachOuterCall(reading.module, {reading.name}, [&](const python::Spot& spot) {
        const Expr& call = spot.expr;
        if (!contains(call.node->textOf("arguments"), reading.name))
            return;
        for (SkipSite& site : sitesOfAppliedDecorator(call)) {
            Condition& condition = site.gate.condition;
            condition = reachedWhen(spot) && condition;
            // `TestFooCPU.test_bar_cpu` is of one generated class only.
            const python::Node& test = call.node->child("arguments")->children[0];
            if (const std::string owner(lastName(test.child("object"))); !owner.empty())
                condition = condition
                            && (Condition::is(fact::templateClass, {owner})
                                || Condition::is(fact::reportedClass, {owner}));
            reading.testClass.sites.push_back(std::move(site));
        }
    });
}

void declareWrappers(const python::Spot& assignment, Ledger& ledger)
{
    const Expr target = assignment.expr.child("left");
    const Expr value = assignment.expr.child("right");
    if (!target.is("identifier") || !target.node->text.starts_with("test") || !value.is("call")
        || assignment.within("function_definition"))
        return;
    // In a patch, the `def` may be out of sight.
    const python::WrappedTest test = unwrapTest(resolve(value));
    if (test.definition || contains(value.node->text, "(" + std::string(target.node->text) + ")"))
        declareSites(ledger, sitesOfWrappers(test.wrappers),
                     dotted(ownerOf(assignment), target.node->text));
}

bool mayApplyDecorators(std::string_view source)
{
    return mayHoldDecoratorGates(source) || contains(source, ".test_")
           || contains(source, "(test_");
}

void declareAppliedDecorator(const python::Spot& spot, Ledger& ledger)
{
    if (spot.expr.is("assignment"))
        return declareWrappers(spot, ledger);
    if (!spot.expr.is("call") || spot.parent->expr.is("decorator"))
        return;
    if (SkipSites sites = sitesOfAppliedDecorator(spot.expr); !sites.empty())
        declareSites(ledger, std::move(sites),
                     std::string(spot.expr.node->child("arguments")->children[0].text));
}

} // namespace

extern const Mechanism appliedDecoratorMechanism{.readTest = readWrappers,
                                                 .readClass = readAppliedDecorators,
                                                 .mayDeclare = mayApplyDecorators,
                                                 .declare = declareAppliedDecorator};

} // namespace crosshatch
