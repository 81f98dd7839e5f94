#include "models/domain/test_identity.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool carriesSuffix(std::string_view className, std::string_view device)
{
    if (device.empty() || !className.ends_with(uppered(device)))
        return false;
    // "TestMPS" is a class about a device, not a template generated for one.
    const auto stem = className.substr(0, className.size() - device.size());
    return !stem.empty() && stem != "Test";
}

DeviceToken lastToken(std::string_view name, std::string_view device)
{
    for (auto at = name.rfind(device); at != std::string_view::npos && at > 0;
         at = name.rfind(device, at - 1)) {
        const auto end = at + device.size();
        if (name[at - 1] == '_' && (end == name.size() || !isAlphanumeric(name[end])))
            return {at - 1, name.substr(at, device.size())};
    }
    return {};
}

} // namespace

std::string Spelling::reportedName(std::string_view rowName) const
{
    std::string name(rowName);
    return name.insert(name.size() - std::min<std::size_t>(tail, name.size()), token);
}

ClassSplit splitClass(std::string_view className, std::span<const std::string> moreDevices)
{
    std::string_view longest;
    const auto consider = [&](const auto& devices) {
        for (const std::string_view device : devices) {
            if (device.size() > longest.size() && carriesSuffix(className, device))
                longest = device;
        }
    };
    consider(inTreeDevices);
    consider(privateUseDevices);
    consider(std::array{privateUse});
    consider(moreDevices);
    return {className.substr(0, className.size() - longest.size()), std::string(longest)};
}

DeviceToken findDeviceToken(std::string_view name, std::string_view classDevice,
                            std::span<const std::string> moreDevices)
{
    if (classDevice.empty())
        return {};
    DeviceToken last = lastToken(name, classDevice);
    if (classDevice != privateUse)
        return last;
    const auto consider = [&](const auto& devices) {
        for (const std::string_view device : devices) {
            const auto token = lastToken(name, device);
            if (token && (!last || token.position > last.position))
                last = token;
        }
    };
    consider(privateUseDevices);
    if (!last)
        consider(moreDevices);
    return last;
}

std::string rowFile(std::string_view reportedFile)
{
    auto file = replaced(reportedFile, '\\', '/');
    // PyTorch reports the same file with and without "test/", depending on the stage of the job.
    for (const std::string_view prefix : {"./", "test/"}) {
        if (file.starts_with(prefix))
            file.erase(0, prefix.size());
    }
    return file;
}

} // namespace crosshatch
