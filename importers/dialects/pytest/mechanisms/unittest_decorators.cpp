#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/reasons.h"

// `skip`, `skipIf`, `skipUnless` and `expectedFailure`, of unittest and of absltest.
namespace crosshatch {
namespace {

bool isUnittestDecorator(std::string_view dottedName)
{
    const auto name = unittestName(dottedName);
    return name == "expectedFailure" || name == "skip" || name == "skipIf" || name == "skipUnless";
}

std::vector<Gate> unittestGates(std::string_view dottedName, const python::Arguments* arguments)
{
    if (!isUnittestDecorator(dottedName))
        return {};
    const auto name = unittestName(dottedName);
    if (name == "expectedFailure")
        return {{Effect::XFail}};
    const auto given = arguments ? *arguments : python::Arguments{};
    if (name == "skip")
        return {{Effect::Skip, Stage::FunctionMark, {}, reasonAt(given, 0)}};
    const Condition holds = conditionOf(given.get(0, "condition"));
    return {
        {Effect::Skip, Stage::FunctionMark, name == "skipIf" ? holds : !holds, reasonAt(given, 1)}};
}

} // namespace

extern const Mechanism unittestMechanism{.knows = isUnittestDecorator, .interpret = unittestGates};

} // namespace crosshatch
