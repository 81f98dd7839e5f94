#include "models/domain/backend.h"

#include <algorithm>

namespace crosshatch {

bool isKnownBackend(std::string_view name)
{
    const auto device = deviceOf(name);
    return std::ranges::count(inTreeDevices, device) > 0
           || std::ranges::count(privateUseDevices, device) > 0;
}

std::string_view backendOf(std::string_view column)
{
    return column.substr(0, column.find('/'));
}

std::string_view deviceOf(std::string_view backend)
{
    if (backend == "rocm")
        return "cuda";
    return backend == "tpu" ? "xla" : backend;
}

bool isOwnDevice(std::string_view backend, std::string_view device)
{
    return deviceOf(backend) == device
           || (device == privateUse && std::ranges::count(inTreeDevices, deviceOf(backend)) == 0);
}

} // namespace crosshatch
