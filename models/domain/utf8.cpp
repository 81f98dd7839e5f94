#include "models/domain/utf8.h"

#include <unicode/utf8.h>

#include <array>

namespace crosshatch {

CodePoint firstCodePoint(std::string_view text)
{
    UChar32 value = U_SENTINEL;
    std::size_t length = 0;
    if (!text.empty())
        U8_NEXT(text, length, text.size(), value);
    return value < 0 ? CodePoint() : CodePoint{static_cast<char32_t>(value), length};
}

void appendUtf8(std::string& text, char32_t codePoint)
{
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t length = 0;
    U8_APPEND_UNSAFE(bytes, length, codePoint);
    text.append(bytes.data(), length);
}

std::size_t characterStart(std::string_view text, std::size_t at)
{
    while (at > 0 && at < text.size() && U8_IS_TRAIL(text[at]))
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
