#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/values/conditions.h"

// `decorateIf(decorator, predicate)`, which decorates the cases whose parameters fit.
namespace crosshatch {
namespace {

bool isDecorateIf(std::string_view dottedName)
{
    return torchName(dottedName) == "decorateIf";
}

std::vector<Gate> decorateIfGates(std::string_view dottedName, const python::Arguments* arguments)
{
    std::vector<Gate> gates;
    if (arguments && isDecorateIf(dottedName))
        addGates(gates, gatesOf(arguments->get(0, "decorator")),
                 predicateOf(arguments->get(1, "predicate_fn")));
    return gates;
}

} // namespace

extern const Mechanism decorateIfMechanism{.knows = isDecorateIf, .interpret = decorateIfGates};

} // namespace crosshatch
