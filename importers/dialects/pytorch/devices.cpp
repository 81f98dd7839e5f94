// instantiate_device_type_tests makes TestFooCUDA.test_bar_cuda of TestFoo.test_bar.

#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/unknown_devices.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::array<DeviceNaming::Borrower, 2> borrowingBackends{
    {{"rocm", "cuda"}, {"tpu", "xla"}}};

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

ClassSplit splitDeviceSuffix(std::string_view className, std::span<const std::string> moreDevices)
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

DeviceToken findTokenOfClass(std::string_view name, std::string_view classDevice,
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

void respellForDevice(NameForm& nameForm, const std::string& device)
{
    const bool isVendors = std::ranges::count(privateUseDevices, device) > 0;
    nameForm.className.resize(nameForm.className.size()
                              - std::min(nameForm.device.size(), nameForm.className.size()));
    nameForm.device = isVendors ? std::string(privateUse) : device;
    nameForm.className += uppered(nameForm.device);
    if (!nameForm.token.empty())
        nameForm.token = "_" + device;
}

void addMachineAndMode(Facts& facts, std::string_view column)
{
    const auto backend = backendOf(column);
    const auto device = deviceOf(backend);
    if (device == "cuda" || device == "xpu" || device == "mps" || device == "mtia")
        facts[fact::gpu] = device;
    // A column called cuda may hold ROCm's results, and one called cpu may come from any machine.
    if (backend == "rocm" || backend == "xpu" || backend == "hpu" || backend == "mps")
        facts[fact::machine] = backend;
    if (const auto variant = column.substr(backend.size()); contains(variant, "dynamo"))
        facts[fact::mode] = "dynamo";
    else if (contains(variant, "inductor"))
        facts[fact::mode] = "inductor";
}

/// The dtypes that "_float32_int64" starts with. A dtype's own name may hold underscores.
std::vector<std::string> leadingDtypes(std::string_view tail)
{
    std::vector<std::string> dtypes;
    while (tail.starts_with('_')) {
        auto name = tail.substr(1);
        while (!name.empty() && canonicalDtype(name) != name)
            name = beforeLast(name, '_');
        if (name.empty())
            break;
        dtypes.emplace_back(name);
        tail.remove_prefix(1 + name.size());
    }
    return dtypes;
}

/// An entry may leave out a dtype and the device before it, but never a device alone.
std::string_view withoutDtypeSuffix(std::string_view name)
{
    const auto last = afterLast(name, '_');
    if (last.empty() || canonicalDtype(last) != last)
        return "";
    name = beforeLast(name, '_');
    return isKnownBackend(afterLast(name, '_')) ? beforeLast(name, '_') : name;
}

} // namespace

extern const DeviceNaming pytorchDevices{
    .builtIn = inTreeDevices,
    .plugins = privateUseDevices,
    .anyPlugin = privateUse,
    .borrowers = borrowingBackends,
    .splitClass = splitDeviceSuffix,
    .findToken = findTokenOfClass,
    .dtypesAfterToken = leadingDtypes,
    .shortName = withoutDtypeSuffix,
    .respell = respellForDevice,
    .addFactsOfColumn = addMachineAndMode,
    .findUnknown = findUnknownDevices,
};

} // namespace crosshatch
