#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/class_uses.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "models/domain/text.h"

// The `only_for`, `except_for`, `allow_mps` and `allow_xpu` of `instantiate_device_type_tests`.
namespace crosshatch {
namespace {

using python::Expr;

constexpr SiteKind exceptForKind("except_for", {SiteTrait::LimitsDevices});

constexpr SiteKind onlyForKind("only_for", {SiteTrait::LimitsDevices, SiteTrait::ListsDevices});

constexpr SiteKind notAllowedKind("not-allowed",
                                  {SiteTrait::LimitsDevices, SiteTrait::DefaultLimit});

constexpr std::string_view instantiator = "instantiate_device_type_tests";

bool isInstantiator(std::string_view dottedName)
{
    return torchName(dottedName) == instantiator;
}

Condition amongDevices(const Expr& devices)
{
    const Condition listed = factAmong(fact::device, devices);
    const Truth anyVendor = listed.evaluate({{fact::device, std::string(privateUse)}});
    return listed || (onDevice(std::string(privateUse)) && Condition::constant(anyVendor));
}

SkipSite omission(SiteKind kind, const Expr& place, Condition condition)
{
    return {kind, place.location(), {Effect::Omit, Stage::Collection, std::move(condition)}};
}

SkipSites deviceLimitsOf(const python::Call& call)
{
    SkipSites sites;
    if (const Expr except = call.arguments.get(2, "except_for"); !isOmitted(except))
        sites.push_back(omission(exceptForKind, except, amongDevices(except)));
    if (const Expr only = call.arguments.get(3, "only_for"); !isOmitted(only)) {
        const Expr lazy = call.arguments.get(4, "include_lazy");
        sites.push_back(
            omission(onlyForKind, only,
                     !amongDevices(only)
                         && (lazy ? !(onDevice("lazy") && conditionOf(lazy)) : Condition())));
    }
    return sites;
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
        sites.push_back(omission(notAllowedKind, expr, onDevice(device) && !allowed));
    }
}

/// Several calls may be given one class, and a device lacks it only if none of them makes it.
void readDeviceLimits(ClassReading& reading)
{
    SkipSites limits;
    Condition noneMakesIt;
    forEachOuterCall(reading.module, {reading.name, "for"}, [&](const python::Spot& spot) {
        if (!contains(spot.expr.node->text, reading.name) && !spot.within("for_statement"))
            return;
        const auto call = readCall(spot.expr);
        if (call.calleeName() != instantiator
            || !namesClass(spot, call.arguments.get(0, "generic_test_class"), reading.name))
            return;
        SkipSites own = deviceLimitsOf(call);
        addOptIns(own, spot.expr, call);
        Condition omits = Condition::constant(Truth::No);
        for (const SkipSite& site : own)
            omits = std::move(omits) || site.gate.condition;
        noneMakesIt = std::move(noneMakesIt) && (std::move(omits) || !reachedWhen(spot));
        append(limits, std::move(own));
    });
    for (SkipSite& site : limits)
        site.gate.condition = site.gate.condition && noneMakesIt;
    append(reading.testClass.sites, std::move(limits));
}

bool mayLimitDevices(std::string_view source)
{
    return contains(source, instantiator);
}

void declareDeviceLimits(const python::Spot& spot, Ledger& ledger)
{
    if (!spot.expr.is("call") || python::lastName(spot.expr.node) != instantiator)
        return;
    const auto call = readCall(spot.expr);
    const Expr tested = call.arguments.get(0, "generic_test_class");
    declareSites(ledger, deviceLimitsOf(call), std::string(python::lastName(tested.node)));
}

} // namespace

extern const Mechanism deviceLimitMechanism{.knows = isInstantiator,
                                            .readClass = readDeviceLimits,
                                            .mayDeclare = mayLimitDevices,
                                            .declare = declareDeviceLimits};

} // namespace crosshatch
