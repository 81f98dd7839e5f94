#include "importers/dialects/pytorch/reading/op_decorators.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/python/computed.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

namespace crosshatch {
namespace {

using python::Expr;

constexpr SiteKind decorateInfoKind("DecorateInfo",
                                    {SiteTrait::InOperatorEntry, SiteTrait::NamesTest,
                                     SiteTrait::TakesDevices});

constexpr SiteKind opDecoratorKind("op-decorator",
                                   {SiteTrait::ForOperator, SiteTrait::InOperatorEntry});

Condition matching(const char* factName, const Expr& argument)
{
    return isOmitted(argument) ? Condition() : factAmong(factName, argument);
}

Condition activeWhen(const Expr& activeIf)
{
    if (!activeIf)
        return {};
    return resolve(activeIf).definition() ? predicateOf(activeIf) : conditionOf(activeIf);
}

bool isLiteralCollection(const Expr& argument)
{
    const Expr value = resolve(argument).expr;
    return value && python::isCollection(*value.node);
}

void addOpDecorator(SkipSites& sites, const Element& item, const Location& location,
                    bool readsDevice)
{
    const python::Descent descent(item.expr.module());
    const Expr made = resolve(item.expr).expr;
    const auto call = made.is("call") ? readCall(made) : python::Call{};
    if (descent.refused())
        return;
    if (call.calleeName() != "DecorateInfo") {
        const auto before = sites.size();
        for (const Element& result : resultsOf(call))
            addOpDecorator(sites, {result.expr, item.condition && result.condition}, location,
                           readsDevice);
        if (sites.size() == before)
            addSites(sites, opDecoratorKind, location, gatesOf(item.expr), item.condition);
        return;
    }
    const auto& given = call.arguments;
    addSites(sites, decorateInfoKind, location, gatesOfAny(given.get(0, "decorators")),
             item.condition && matching(fact::templateClass, given.get(1, "cls_name"))
                 && matching(fact::function, given.get(2, "test_name"))
                 && onDeviceAndDtypes(readsDevice ? given.get("device_type") : Expr{},
                                      given.get("dtypes"))
                 && activeWhen(given.get("active_if"))
                 && (given.incomplete ? undecided() : Condition()));
}

} // namespace

Location placeOfItem(const Expr& item)
{
    if (isComputed(item))
        return item.location();
    const Expr made = resolve(item).expr;
    const auto name = made.is("call") ? python::lastName(made.node) : "";
    return name == "DecorateInfo" || name == "xfail" || name == "skip" ? made.location()
                                                                       : item.location();
}

SkipSites sitesOfOpDecorator(const Element& item, bool readsDevice)
{
    SkipSites sites;
    addOpDecorator(sites, item, placeOfItem(item.expr), readsDevice);
    return sites;
}

Condition onDeviceAndDtypes(const Expr& deviceType, const Expr& dtypes)
{
    Condition condition = matching(fact::dtype, dtypes);
    if (isOmitted(deviceType))
        return condition;
    // PyTorch compares with ==, so a collection of devices matches none.
    if (isLiteralCollection(deviceType))
        return Condition::constant(Truth::No);
    return std::move(condition) && factAmong(fact::device, deviceType);
}

std::string faultOfNarrowing(const python::Call& call)
{
    const auto& given = call.arguments;
    if (const Expr first = resolve(given.get(0, "decorators")).expr;
        call.calleeName() == "DecorateInfo" && first && python::isString(*first.node))
        return std::string(first.node->text)
               + " stands in the decorator's place, so nothing is applied";
    const Expr device = given.get("device_type");
    if (isLiteralCollection(device))
        return "device_type is compared with ==, so a collection of devices matches none";
    if (const auto name = constantOf(device); name && !isOmitted(device)) {
        const auto meant = lowered(*name);
        if (isKnownBackend(meant) && deviceOf(meant) != *name)
            return "no test has the device type \"" + *name + "\"; write \""
                   + std::string(deviceOf(meant)) + "\"";
    }
    if (const Expr dtypes = given.get("dtypes");
        resolve(dtypes).name.starts_with("torch.") && constantOf(dtypes))
        return "dtypes is one dtype and no collection; a tuple of one needs its comma";
    return "";
}

} // namespace crosshatch
