#include "models/domain/test_lists.h"

#include <algorithm>

namespace crosshatch {

void TestLists::merge(const TestLists& other)
{
    for (const auto& entry : other.disabled) {
        const auto [begin, end] = disabled.equal_range(entry.first);
        if (std::find(begin, end, entry) == end)
            disabled.insert(entry);
    }
    slow.insert(other.slow.begin(), other.slow.end());
    unstable.insert(other.unstable.begin(), other.unstable.end());
}

std::optional<std::uint32_t> TestLists::findSlow(std::string_view className,
                                                 std::string_view name) const
{
    const auto found = slow.find({std::string(className), std::string(name)});
    return found == slow.end() ? std::nullopt : std::optional(found->second);
}

} // namespace crosshatch
