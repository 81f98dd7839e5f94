#include "importers/dialects/pytorch/reading/devices.h"

#include "importers/dialects/pytorch/reading/device_lists.h"
#include "models/suite/backend.h"

namespace crosshatch {

Condition onDevice(const std::string& device)
{
    if (device == "gpu")
        return Condition::is(fact::device, {"cuda", "xpu"});
    if (device != privateUse)
        return Condition::is(fact::device, {device});
    return !Condition::is(fact::device, {inTreeDevices.begin(), inTreeDevices.end()});
}

} // namespace crosshatch
