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

std::string plainFile(std::string_view reportedFile)
{
    auto file = replaced(reportedFile, '\\', '/');
    constexpr std::string_view xpuOps = "torch-xpu-ops/test/xpu/";
    if (const auto at = file.find(xpuOps); at != std::string::npos)
        file.erase(0, at + xpuOps.size());
    while (file.starts_with("../"))
        file.erase(0, 3);
    // PyTorch reports the same file with and without "test/", depending on the stage of the job.
    for (const std::string_view prefix : {"./", "test/"}) {
        if (file.starts_with(prefix))
            file.erase(0, prefix.size());
    }
    if (file.starts_with("xpu/") && file.ends_with("_xpu.py"))
        file.erase(0, 4);
    return file;
}

std::string rowFile(std::string_view reportedFile)
{
    auto file = plainFile(reportedFile);
    // torch-xpu-ops runs upstream's test_ops.py as test_ops_xpu.py.
    constexpr std::string_view suffix = "_xpu.py";
    if (!file.ends_with(suffix) || afterLast(file, '/') == "test_xpu.py")
        return file;
    file.replace(file.size() - suffix.size(), suffix.size(), ".py");
    if (constexpr std::string_view extended = "extended/"; file.starts_with(extended))
        file.erase(0, extended.size());
    if (file == "test_distributions.py")
        return "distributions/test_distributions.py";
    return file == "test_basic_torch_np.py" ? "torch_np/test_basic.py" : file;
}

} // namespace crosshatch
