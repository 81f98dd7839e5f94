#include "importers/skips/mechanisms/runner_decorators.h"

#include "importers/skips/known_names.h"
#include "importers/skips/values/conditions.h"
#include "importers/skips/values/reasons.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Arguments;

ReasonPattern reasonAt(const Arguments& arguments, std::size_t position)
{
    const auto reason = arguments.get(position, "reason");
    return !reason && arguments.incomplete ? ReasonPattern() : reasonOf(reason);
}

std::optional<Gate> unittestGate(std::string_view name, const Arguments& arguments)
{
    if (name == "expectedFailure")
        return Gate{Effect::XFail};
    if (name == "skip")
        return Gate{Effect::Skip, Stage::FunctionMark, {}, reasonAt(arguments, 0)};
    if (name != "skipIf" && name != "skipUnless")
        return std::nullopt;
    const Condition holds = conditionOf(arguments.get(0, "condition"));
    return Gate{Effect::Skip, Stage::FunctionMark, name == "skipIf" ? holds : !holds,
                reasonAt(arguments, 1)};
}

std::optional<Gate> markGate(std::string_view name, const Arguments& arguments)
{
    if (name == "skip") {
        const bool hasReason = arguments.get(0, "reason") || arguments.incomplete;
        return Gate{Effect::Skip,
                    Stage::PytestMark,
                    {},
                    hasReason ? reasonAt(arguments, 0) : ReasonPattern("unconditional skip")};
    }
    if (name != "skipif" && name != "xfail")
        return std::nullopt;
    Gate gate{name == "xfail" ? Effect::XFail : Effect::Skip, Stage::PytestMark};
    if (const auto test = arguments.get(0, "condition")) {
        // pytest evaluates a condition that is given as a string.
        const auto value = resolve(test).expr;
        gate.condition = value && python::isString(*value.node) ? undecided() : conditionOf(test);
    } else if (arguments.incomplete) {
        gate.condition = undecided();
    }
    if (const auto reason = arguments.get("reason"))
        gate.reason = reasonOf(reason);
    return gate;
}

} // namespace

std::optional<Gate> runnerGate(std::string_view dottedName, const Arguments* arguments)
{
    const Arguments given = arguments ? *arguments : Arguments{};
    if (beforeLast(dottedName, '.') == "pytest.mark")
        return markGate(afterLast(dottedName, '.'), given);
    return unittestGate(unittestName(dottedName), given);
}

} // namespace crosshatch
