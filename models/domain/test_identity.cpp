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

/// Whether the digits between the two texts are an address, and not a constant such as 0xFFFF0000.
bool isAddress(std::string_view before, std::size_t digits, std::string_view after)
{
    // Python's repr, and the same after a generator has made an identifier of it.
    if (before.ends_with(" at 0x"))
        return digits >= 6 && contains(before, "<");
    if (before.ends_with("_at_0x"))
        return digits >= 9;
    // A mock's repr, and GoogleTest's form of a C string.
    return digits >= 6
           && (before.ends_with("id='") ? after.starts_with("'>")
                                        : after.starts_with(" pointing to"));
}

} // namespace

std::string Spelling::reportedName(std::string_view rowName) const
{
    return nameWithAddresses.empty() ? nameWithDevice(rowName) : nameWithAddresses;
}

std::string Spelling::nameWithDevice(std::string_view rowName) const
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

std::string withoutAddresses(std::string_view name)
{
    std::string plain;
    for (std::size_t at = 0; at < name.size();) {
        plain += name[at++];
        if (!plain.ends_with("0x") && !plain.ends_with("id='"))
            continue;
        const auto end =
            std::min(name.find_first_not_of("0123456789abcdefABCDEF", at), name.size());
        if (isAddress(plain, end - at, name.substr(end))) {
            plain += "…";
            at = end;
        }
    }
    return plain;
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
