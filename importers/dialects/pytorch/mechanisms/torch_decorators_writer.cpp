#include "importers/dialects/pytorch/mechanisms/decorate_if_writer.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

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

bool addTorchDecorator(DecoratorLines& lines, const Target& target)
{
    if (target.attempt > 0)
        return addDecorateIf(lines, target);
    return target.test->deviceGeneric
           && (addDeviceSkip(lines, target) || addDecorateIf(lines, target));
}

} // namespace

extern const DecoratorWriting pytorchDecoratorWriting{addTorchDecorator, addDecorateIf};

} // namespace crosshatch
