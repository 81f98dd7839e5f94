#include "importers/dialects/pytest/writing/decorator_lines.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/writing/case_predicates.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string decorateIfText(DecoratorLines& lines, const Terms& terms, Effect effect,
                           const std::string& reason)
{
    TermWriter& writer = lines.terms();
    const std::string lambda = "lambda params: ";
    const CallArgument decorator{writer.unittestDecorator(effect, writer.python().string(reason)),
                                 effect == Effect::XFail ? writer.python().comment(reason) : ""};
    return lines.call(writer.imported(testUtilitiesModule, "decorateIf"),
                      {decorator, {lambda + lines.conditionText(terms, lambda.size())}});
}

/// False if no `decorateIf` can single the target out.
bool addDecorateIf(DecoratorLines& lines, const Target& target)
{
    if (!suitsDecorateIf(*target.test))
        return false;
    TermWriter& writer = lines.terms();
    const auto arguments =
        target.coversDevice && target.attempt == 0 ? Terms() : writer.arguments(target, "params");
    if (!arguments)
        return false;
    auto terms = target.test->deviceGeneric ? writer.flags(target) : writer.run(target);
    if (!terms)
        return false;
    if (target.test->deviceGeneric)
        terms->push_back(deviceArgumentTerm(writer, "params", target));
    std::ranges::copy(*arguments, std::back_inserter(*terms));
    lines.add(decorateIfText, target, std::move(*terms));
    return true;
}

std::string skipIfHelper(std::string_view device)
{
    if (device == "lazy" || device == "meta")
        return device == "lazy" ? "skipLazyIf" : "skipMetaIf";
    if (device == "mtia")
        return "";
    return "skip" + uppered(std::ranges::count(inTreeDevices, device) > 0 ? device : privateUse)
           + "If";
}

bool addDeviceSkip(DecoratorLines& lines, const Target& target)
{
    // The helper reads `self.device_type`, which another heir of a mixin may lack.
    const auto helper = skipIfHelper(target.device);
    if (target.test->function->inherited || target.failedInSetUp || target.effect != Effect::Skip
        || !target.coversDevice || helper.empty())
        return false;
    TermWriter& writer = lines.terms();
    const auto callee = writer.imported(deviceTypeModule, helper);
    lines.addLine(lines.call(callee, {{lines.conditionText(writer.flags(target))},
                                      {writer.python().string(target.reason)}}));
    return true;
}

bool hasDynamoSkip(const GeneratedTest& test)
{
    return std::ranges::any_of(test.function->sites, [](const SkipSite& site) {
        const Condition& condition = site.gate.condition;
        return site.gate.effect == Effect::Skip
               && condition.evaluate({{fact::mode, "dynamo"}}) != Truth::No
               && condition.evaluate({{fact::mode, ""}}) == Truth::No;
    });
}

/// `@expectedFailureXPU` reports the failure as a pass, so only a file that has chosen it gets it.
bool addDeviceXFail(DecoratorLines& lines, const Target& target)
{
    const bool isMeta = target.device == "meta";
    const auto helper = "expectedFailure" + (isMeta ? "Meta" : uppered(target.device));
    TermWriter& writer = lines.terms();
    if (target.effect != Effect::XFail || !target.coversDevice || !target.flags.empty()
        || target.mayPass || target.hasSubtests || target.test->function->inherited
        || !writer.syntax().mentions(writer.module()->file, "@" + helper))
        return false;
    // That of meta also skips the test under dynamo, on every device.
    if (isMeta && !hasDynamoSkip(*target.test))
        return false;
    writer.draft().hasRunTimeCondition |= isMeta;
    lines.addLine("@" + writer.imported(deviceTypeModule, helper) + "  "
                  + writer.python().comment(target.reason));
    return true;
}

bool addTorchDecorator(DecoratorLines& lines, const Target& target)
{
    if (target.attempt > 0)
        return addDecorateIf(lines, target);
    return target.test->deviceGeneric
           && (addDeviceSkip(lines, target) || addDeviceXFail(lines, target)
               || addDecorateIf(lines, target));
}

} // namespace

extern const DecoratorWriting pytorchDecoratorWriting{addTorchDecorator, addDecorateIf};

} // namespace crosshatch
