#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace crosshatch {

/// The stretches of a file that are far from any change, which spares most revisions a parse.
class UnchangedLines {
public:
    UnchangedLines(std::string_view before, std::string_view after);

    /// Where the bytes from `begin` to `end` started before; nothing if a change is near them.
    std::optional<std::uint32_t> earlierOffset(std::uint32_t begin, std::uint32_t end) const;

private:
    struct Stretch {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t earlierBegin = 0;
    };

    std::vector<Stretch> m_stretches;
};

} // namespace crosshatch
