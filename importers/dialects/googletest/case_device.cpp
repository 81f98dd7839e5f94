#include "importers/dialects/googletest/case_device.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>
#include <set>

namespace crosshatch::googletest {
namespace {

/// In C++, "lazy" and "meta" are seldom devices.
bool isDeviceWord(std::string_view word)
{
    return (isKnownBackend(word) && !isWordOf("lazy meta", word))
           || isWordOf("gpu hip sycl opencl vulkan metal", word);
}

/// "cuda" for `at::kCUDA`, `"cuda:0"` and `CudaExecutor`. Empty for `NoCuda` or `cuda::half`.
std::string deviceNamedBy(std::string_view element)
{
    const auto scope = element.rfind("::");
    std::string letters = lowered(element.substr(scope == element.npos ? 0 : scope + 2));
    std::erase_if(letters, [](char c) { return !isLower(c); });
    std::string_view rest = letters;
    for (const auto word : split("k device backend", " "))
        rest.remove_prefix(rest.starts_with(word) ? word.size() : 0);
    for (const auto word : split("tag type provider execution executor backend context device "
                                 "place space policy tests test",
                                 " "))
        rest.remove_suffix(rest.ends_with(word) ? word.size() : 0);
    return isDeviceWord(rest) ? std::string(rest) : "";
}

/// Collects the devices that texts name.
struct DeviceMentions {
    /// The elements that name none, and the number of a device that has one.
    std::string without(std::string_view text, std::string_view separators, std::string_view joint)
    {
        std::vector<std::string_view> others;
        for (const auto piece : split(text, separators)) {
            const auto element = trimmed(piece);
            isDenied = isDenied || isWordOf("no non not without", lowered(element));
            const auto device = deviceNamedBy(element);
            if (!device.empty())
                devices.insert(device);
            const auto number = device.empty()
                                    ? element.npos
                                    : element.find_first_of("0123456789", element.rfind(':') + 1);
            if (number != element.npos)
                others.push_back(
                    element.substr(number, element.find_last_of("0123456789") + 1 - number));
            else if (device.empty() && !element.empty())
                others.push_back(element);
        }
        return joined(others, joint);
    }

    std::set<std::string> devices;
    bool isDenied = false;
};

std::string withPart(std::string_view name, const std::string& part)
{
    return std::string(name).append(part.empty() || name.empty() ? "" : "/").append(part);
}

/// An index differs from device to device, so the other parameters take its place.
std::string rowPart(std::string_view part, std::string_view parameter, DeviceMentions& all)
{
    DeviceMentions own;
    // A C string is printed after its address.
    const auto others =
        own.without(contains(parameter, " pointing to ") && !contains(parameter, ",")
                        ? parameter.substr(parameter.find(" to ") + 4)
                        : parameter,
                    ",()<>{}", ",");
    all.devices.insert(own.devices.begin(), own.devices.end());
    const auto named = all.without(part, "_", "_");
    return !own.devices.empty() && std::ranges::all_of(part, isDigit) ? others : named;
}

} // namespace

SpeltCase spellDevice(const CaseWithParameters& reported)
{
    const bool isTyped = !reported.typeParam.empty();
    if (!contains(isTyped ? reported.className : reported.name, "/")
        || (!isTyped && reported.valueParam.empty()))
        return {};
    DeviceMentions mentions;
    const auto suite = isTyped ? beforeLast(reported.className, '/') : reported.className;
    SpeltCase row{withPart(mentions.without(beforeLast(suite, '/'), "_", "_"),
                           std::string(afterLast(suite, '/'))),
                  std::string(reported.name)};
    if (isTyped)
        row.className = withPart(row.className, rowPart(afterLast(reported.className, '/'),
                                                        reported.typeParam, mentions));
    else
        row.name = withPart(beforeLast(reported.name, '/'),
                            rowPart(afterLast(reported.name, '/'), reported.valueParam, mentions));
    // "gpu" adds nothing to "cuda".
    if (mentions.devices.size() == 2 && !mentions.devices.contains("cpu"))
        mentions.devices.erase("gpu");
    if (mentions.devices.size() != 1 || mentions.isDenied)
        return {};
    // Either would hide the brackets from those who look for a parameter.
    row.name = replaced(replaced(row.name, ' ', '_'), '[', '(');
    row.name.append("[").append(*mentions.devices.begin()).append("]");
    return row;
}

} // namespace crosshatch::googletest
