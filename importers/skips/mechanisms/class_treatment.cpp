#include "importers/skips/mechanisms/class_treatment.h"

#include "importers/skips/mechanisms/decorators.h"
#include "importers/skips/mechanisms/torch_decorators.h"
#include "importers/skips/values/conditions.h"
#include "importers/skips/values/elements.h"
#include "importers/skips/values/reasons.h"
#include "models/domain/backend.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;
using python::lastName;

/// Visits the calls that are not inside a class, which is where classes are put to use.
void forEachOuterCall(const python::Module& module,
                      const std::function<void(const python::Spot&)>& visit)
{
    const Expr root = rootOf(module);
    for (const python::Node& statement : root.node->children) {
        if (undecorated(statement).type == "class_definition")
            continue;
        walk(root.at(statement), [&](const python::Spot& spot) {
            if (spot.expr.is("call") && !spot.within("class_definition"))
                visit(spot);
        });
    }
}

Condition amongDevices(const Expr& devices)
{
    const Condition listed = factAmong(fact::device, devices);
    const Truth anyVendor = listed.evaluate({{fact::device, std::string(privateUse)}});
    return listed || (onDevice(std::string(privateUse)) && Condition::constant(anyVendor));
}

SkipSite omission(std::string_view kind, const Expr& place, Condition condition)
{
    return {kind, place.location(), {Effect::Omit, Stage::Collection, std::move(condition)}};
}

/// MPS and XPU get a class only from a call that allows them.
void addOptIns(SkipSites& sites, const Expr& expr, const python::Call& call)
{
    std::size_t position = 5;
    for (const std::string device : {"mps", "xpu"}) {
        const Expr flag = call.arguments.get(position++, "allow_" + device);
        const Condition allowed = flag                        ? conditionOf(flag)
                                  : call.arguments.incomplete ? undecided()
                                                              : Condition::constant(Truth::No);
        sites.push_back(omission("not-allowed", expr, onDevice(device) && !allowed));
    }
}

/// Whether an argument is the class, or a loop variable that may be.
bool namesClass(const python::Spot& call, const Expr& argument, std::string_view className)
{
    if (!argument)
        return false;
    if (lastName(argument.node) == className)
        return true;
    const python::Spot* loop = call.within("for_statement");
    if (!loop || loop->expr.node->textOf("left") != argument.node->text)
        return false;
    return std::ranges::any_of(
        elementsOf(loop->expr.child("right")).items,
        [&](const Element& item) { return lastName(item.expr.node) == className; });
}

Expr classBehind(const Expr& argument)
{
    const python::Value value = resolve(argument);
    return value.definition().is("class_definition") ? value.expr : Expr{};
}

void addCopy(ClassTreatment& treatment, const python::Spot& spot, std::string_view className)
{
    const auto given = readCall(spot.expr).arguments;
    // torch-xpu-ops has a namesake that takes the target first, and keeps the names.
    const Expr suffix = given.get(2, "suffix");
    const Expr target = suffix ? given.get(1, "other_cls") : given.get(0, "generic_test_class");
    const Expr source =
        classBehind(suffix ? given.get(0, "my_cls") : given.get(1, "generic_base_class"));
    if (!source || !namesClass(spot, target, className))
        return;
    const auto known = constantOf(suffix);
    treatment.copies.push_back({source,
                                !suffix ? ""
                                : known ? "_" + *known
                                        : "_*",
                                constantOf(given.get(4, "xfail_prop")).value_or(""),
                                given.get(3, "test_failures")});
}

/// A class that the module mentions by that name, as in `test_misc.MiscTests`.
Expr mentionedClass(std::string_view name, const python::Module& module)
{
    const python::Value direct = finalValue(name, scopeOf(module));
    Expr found = direct.definition().is("class_definition") ? direct.expr : Expr{};
    walk(rootOf(module), [&](const python::Spot& spot) {
        if (!found && spot.expr.is("attribute") && lastName(spot.expr.node) == name)
            found = classBehind(spot.expr);
    });
    return found;
}

} // namespace

SkipSites deviceLimitsOf(const python::Call& call)
{
    SkipSites sites;
    if (const Expr except = call.arguments.get(2, "except_for"); !isOmitted(except))
        sites.push_back(omission("except_for", except, amongDevices(except)));
    if (const Expr only = call.arguments.get(3, "only_for"); !isOmitted(only)) {
        const Expr lazy = call.arguments.get(4, "include_lazy");
        sites.push_back(
            omission("only_for", only,
                     !amongDevices(only)
                         && (lazy ? !(onDevice("lazy") && conditionOf(lazy)) : Condition())));
    }
    return sites;
}

SkipSites sitesOfSkipFlag(const python::ScopePtr& scope)
{
    const Expr flag = finalValue("__unittest_skip__", scope).expr;
    if (!flag)
        return {};
    const Expr why = finalValue("__unittest_skip_why__", scope).expr;
    return {{"class-flag",
             flag.location(),
             {Effect::Skip, Stage::ClassMark, conditionOf(flag), reasonOf(why)}}};
}

SkipSites sitesOfAppliedDecorator(const Expr& call)
{
    const Expr list = call.child("arguments");
    if (!list || list.node->children.size() != 1)
        return {};
    const python::Node& test = list.node->children[0];
    const std::string name(lastName(&test));
    const bool isLookedUp = name == "getattr";
    if (test.type == "identifier" && name.starts_with("Test")) {
        auto gates = gatesOf(call.child("function"));
        for (Gate& gate : gates)
            gate.stage = gate.stage == Stage::FunctionMark ? Stage::ClassMark : gate.stage;
        SkipSites sites;
        addSites(sites, "applied-decorator", call.location(), std::move(gates));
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

ClassTreatment treatmentOf(std::string_view className, const python::Module& module)
{
    ClassTreatment treatment;
    SkipSites limits;
    Condition noneMakesIt;
    forEachOuterCall(module, [&](const python::Spot& spot) {
        const Expr& expr = spot.expr;
        if (lastName(expr.node) == "copy_tests")
            return addCopy(treatment, spot, className);
        if (!contains(expr.node->text, className) && !spot.within("for_statement"))
            return;
        if (const auto call = readCall(expr);
            call.calleeName() == "instantiate_device_type_tests") {
            if (!namesClass(spot, call.arguments.get(0, "generic_test_class"), className))
                return;
            SkipSites own = deviceLimitsOf(call);
            addOptIns(own, expr, call);
            Condition omits = Condition::constant(Truth::No);
            for (SkipSite& site : own) {
                omits = std::move(omits) || site.gate.condition;
                limits.push_back(std::move(site));
            }
            noneMakesIt = std::move(noneMakesIt) && (std::move(omits) || !reachedWhen(spot));
        } else if (contains(expr.node->textOf("arguments"), className)) {
            for (SkipSite& site : sitesOfAppliedDecorator(expr)) {
                site.gate.condition = reachedWhen(spot) && site.gate.condition;
                // `TestFooCPU.test_bar_cpu` is of one generated class only.
                const python::Node& test = expr.node->child("arguments")->children[0];
                if (const std::string owner(lastName(test.child("object"))); !owner.empty())
                    site.gate.condition = site.gate.condition
                                          && (Condition::is(fact::templateClass, {owner})
                                              || Condition::is(fact::reportedClass, {owner}));
                treatment.sites.push_back(std::move(site));
            }
        }
    });
    for (SkipSite& site : limits) {
        site.gate.condition = site.gate.condition && noneMakesIt;
        treatment.sites.push_back(std::move(site));
    }
    return treatment;
}

std::optional<TestCopy> patchedCopyNamed(std::string_view className, const python::Module& module)
{
    std::optional<TestCopy> copy;
    forEachOuterCall(module, [&](const python::Spot& spot) {
        if (copy || lastName(spot.expr.node) != "make_test_cls_with_patches")
            return;
        const auto given = readCall(spot.expr).arguments;
        const auto prefix = constantOf(given.get(1, "cls_prefix"));
        const auto suffix = constantOf(given.get(2, "fn_suffix"));
        if (!prefix || !suffix || !className.starts_with(*prefix))
            return;
        if (const Expr source = mentionedClass(className.substr(prefix->size()), module))
            copy = {source, *suffix, constantOf(given.get("xfail_prop")).value_or("")};
    });
    return copy;
}

} // namespace crosshatch
