#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace crosshatch {

struct JsonMember {
    /// As written, with its quotes.
    std::string_view key;
    std::string_view value;
    std::uint32_t begin = 0;
    std::uint32_t line = 0;
    std::uint32_t lastLine = 0;
    /// No comma stands between it and the member before it.
    bool lacksComma = false;

    std::uint32_t end() const
    {
        return begin + static_cast<std::uint32_t>(value.data() + value.size() - key.data());
    }
};

/// Where the members of the outermost object lie. A broken list still shows what it is meant to
/// skip: of 1,000 members, simdjson gave 11 after a lost comma and none after a lost quote.
std::vector<JsonMember> jsonMembers(std::string_view text);

} // namespace crosshatch
