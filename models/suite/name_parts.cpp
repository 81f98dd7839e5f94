#include "models/suite/name_parts.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::string_view partStart = "test";
/// A key is the start of a part, cut to a multiple of this, so that a name has few of them.
constexpr std::size_t partStep = 4;
constexpr std::size_t longestPartKey = 96;

} // namespace

std::string keyOfPart(std::string_view part)
{
    const auto start =
        lowered(part.substr(0, std::min(part.size() / partStep * partStep, longestPartKey)));
    return start.starts_with(partStart) ? "part " + start : "";
}

void addKeysOfParts(std::string_view name, std::vector<std::string>& keys)
{
    const auto lower = lowered(name);
    for (auto at = lower.find(partStart); at != lower.npos; at = lower.find(partStart, at + 1)) {
        const auto most = std::min(lower.size() - at, longestPartKey);
        for (std::size_t size = partStep; size <= most; size += partStep) {
            if (auto key = "part " + lower.substr(at, size); std::ranges::count(keys, key) == 0)
                keys.push_back(std::move(key));
        }
    }
}

} // namespace crosshatch
