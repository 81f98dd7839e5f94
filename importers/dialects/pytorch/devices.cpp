// instantiate_device_type_tests makes TestFooCUDA.test_bar_cuda of TestFoo.test_bar.
// copy_tests makes FooCpuTests.test_bar_cpu and FooGPUTests.test_bar_cuda of a template's test_bar.

#include "importers/dialects/pytorch/ci/listed_tests.h"
#include "importers/dialects/pytorch/ci/test_modes.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/unknown_devices.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

constexpr std::array<DeviceNaming::Borrower, 2> borrowingBackends{
    {{"rocm", "cuda"}, {"tpu", "xla"}}};
constexpr std::array<std::string_view, 1> ownLibrary{"torch"};
constexpr std::array<std::string_view, 2> commonWords{"lazy", "meta"};

bool isGpu(std::string_view device)
{
    return device == "cuda" || device == "xpu" || device == "mps" || device == "mtia";
}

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
    if (device.empty())
        return {};
    for (std::size_t at = name.size() - std::min(name.size(), device.size()); at > 0; --at) {
        const auto end = at + device.size();
        if (name[at - 1] == '_' && name[at] == device[0]
            && (end == name.size() || !isAlphanumeric(name[end]))
            && name.substr(at, device.size()) == device)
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

/// "Cpu" in "FooCpuTests" and in "FooTestCpu". Empty for a class that is not named so.
std::string_view deviceWordOfCopies(std::string_view className)
{
    auto head = className;
    head.remove_suffix(head.ends_with("Tests") ? 5 : head.ends_with("Test") ? 4 : 0);
    for (const std::string_view word :
         {"Cpu", "CPU", "Gpu", "GPU", "Cuda", "CUDA", "Xpu", "XPU", "Mps", "MPS"}) {
        if (!head.ends_with(word))
            continue;
        const auto before = head.substr(0, head.size() - word.size());
        // The other generator's classes end in their device, in capitals.
        const bool fits = head.size() < className.size()
                          || (contains(before, "Test") && before != "Test"
                              && (word == "GPU" || isLower(word.back())));
        return fits ? head.substr(before.size()) : "";
    }
    return "";
}

std::string withWordReplaced(std::string_view className, std::string_view word,
                             std::string_view other)
{
    return std::string(className).replace(className.rfind(word), word.size(), other);
}

CopyClass splitClassOfCopies(std::string_view className)
{
    const auto word = deviceWordOfCopies(className);
    if (word.empty())
        return {};
    CopyClass copies{withWordReplaced(className, word, "")};
    const auto lower = lowered(word);
    for (const std::string_view device : inTreeDevices) {
        if (lower == device || (lower == "gpu" && isGpu(device)))
            copies.devices.push_back(device);
    }
    return copies;
}

/// One class serves all GPUs, unless it is named for one.
void respellCopy(NameForm& nameForm, std::string_view word, const std::string& device)
{
    const bool isNamedForOne = lowered(word) != "gpu" && lowered(word) != "cpu";
    if (device == "cpu" || isNamedForOne)
        nameForm.className = withWordReplaced(nameForm.className, word,
                                              uppered(device.substr(0, 1)) + device.substr(1));
    else if (lowered(word) == "cpu")
        nameForm.className = withWordReplaced(nameForm.className, word, "GPU");
    nameForm.device = device;
    nameForm.token = "_" + device;
}

void respellForDevice(NameForm& nameForm, const std::string& device)
{
    if (const auto word = deviceWordOfCopies(nameForm.className); !word.empty())
        return respellCopy(nameForm, word, device);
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
    if (isGpu(device))
        facts[fact::gpu] = device;
    // A column called cuda may hold ROCm's results, and one called cpu may come from any machine.
    if (backend == "rocm" || backend == "xpu" || backend == "hpu" || backend == "mps")
        facts[fact::machine] = backend;
    if (const auto mode = modeOfColumn(column); !mode.empty())
        facts[fact::mode] = mode;
}

void addModeOfResult(Facts& facts, const std::map<std::string, std::string>* flags,
                     std::string_view message)
{
    if (const auto mode = flags ? modeOfSwitches(*flags) : modeOfMessage(message); !mode.empty())
        facts[fact::mode] = mode;
}

/// The dtypes that "_float32_int64" starts with. A dtype's own name may hold underscores.
std::vector<std::string> leadingDtypes(std::string_view tail)
{
    std::vector<std::string> dtypes;
    for (auto name = leadingDtype(tail); !name.empty(); name = leadingDtype(tail)) {
        dtypes.emplace_back(name);
        tail.remove_prefix(1 + name.size());
    }
    return dtypes;
}

} // namespace

extern const DeviceNaming pytorchDevices{
    .builtIn = inTreeDevices,
    .plugins = privateUseDevices,
    .anyPlugin = privateUse,
    .borrowers = borrowingBackends,
    .libraries = ownLibrary,
    .doubtful = commonWords,
    .splitClass = splitDeviceSuffix,
    .findToken = findTokenOfClass,
    .splitCopyClass = splitClassOfCopies,
    .dtypesAfterToken = leadingDtypes,
    .shortName = shortTestName,
    .respell = respellForDevice,
    .addFactsOfColumn = addMachineAndMode,
    .addFactsOfResult = addModeOfResult,
    .findUnknown = findUnknownDevices,
};

} // namespace crosshatch
