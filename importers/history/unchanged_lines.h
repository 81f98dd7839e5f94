#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace crosshatch {

/// With the end of the text as the start of one more line.
std::vector<std::uint32_t> lineStarts(std::string_view text);

/// The stretches of a file that a change left alone.
class UnchangedLines {
public:
    enum class Endings : std::uint8_t { Count, Ignored };

    /// Lines within `margin` of a change count as changed.
    UnchangedLines(std::string_view before, std::string_view after, std::uint32_t margin,
                   Endings endings = Endings::Count);

    /// Where the bytes from `begin` to `end` started before. Only where endings count.
    std::optional<std::uint32_t> earlierOffset(std::uint32_t begin, std::uint32_t end) const;
    std::optional<std::uint32_t> earlierLine(std::uint32_t line) const;

private:
    struct Stretch {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t earlierBegin = 0;
    };

    static std::optional<std::uint32_t> earlier(const std::vector<Stretch>& stretches,
                                                std::uint32_t begin, std::uint32_t end);

    std::vector<Stretch> m_bytes;
    /// Counted from 0.
    std::vector<Stretch> m_lines;
};

} // namespace crosshatch
