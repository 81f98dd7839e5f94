#include "models/domain/utf8.h"

#include <array>

namespace crosshatch {
namespace {

bool isContinuation(char byte)
{
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

} // namespace

CodePoint firstCodePoint(std::string_view text)
{
    if (text.empty())
        return {};
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80)
        return {lead, 1};
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length)
        return {};
    char32_t value = lead & (0x7FU >> length);
    for (std::size_t at = 1; at < length; ++at) {
        if (!isContinuation(text[at]))
            return {};
        value = value << 6 | (static_cast<unsigned char>(text[at]) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
    if (value < smallest[length] || value > 0x10FFFF || surrogate)
        return {};
    return {value, length};
}

void appendUtf8(std::string& text, char32_t codePoint)
{
    if (codePoint < 0x80) {
        text += static_cast<char>(codePoint);
        return;
    }
    const int continuations = codePoint >= 0x10000 ? 3 : codePoint >= 0x800 ? 2 : 1;
    text += static_cast<char>(0xFF80U >> continuations | codePoint >> (6 * continuations));
    for (int remaining = continuations - 1; remaining >= 0; --remaining)
        text += static_cast<char>(0x80 | (codePoint >> (6 * remaining) & 0x3F));
}

std::size_t characterStart(std::string_view text, std::size_t at)
{
    while (at > 0 && at < text.size() && isContinuation(text[at]))
        --at;
    return at;
}

std::string capped(std::string_view text, std::size_t maximumBytes)
{
    if (text.size() <= maximumBytes)
        return std::string(text);
    std::string result(text.substr(0, characterStart(text, maximumBytes / 2)));
    result += cutMark;
    result += text.substr(characterStart(text, text.size() - maximumBytes / 2));
    return result;
}

} // namespace crosshatch
