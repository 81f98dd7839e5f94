#include "models/domain/text.h"

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <cstring>

namespace crosshatch {

std::string lowered(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(), toLower);
    return result;
}

std::string uppered(std::string_view text)
{
    std::string result(text);
    for (char& c : result)
        c = isLower(c) ? static_cast<char>(c - 'a' + 'A') : c;
    return result;
}

std::size_t placeOf(std::string_view part, std::string_view text, std::size_t from)
{
    constexpr std::size_t block = 32;
    // Past that length, many near misses would cost too much.
    constexpr std::size_t longestPart = 256;
    if (part.size() < 2 || part.size() > longestPart || from >= text.size()) {
        const void* found = from > text.size() ? nullptr
                                               : memmem(text.data() + from, text.size() - from,
                                                        part.data(), part.size());
        return found ? static_cast<std::size_t>(static_cast<const char*>(found) - text.data())
                     : text.npos;
    }
    // Three of its bytes rule out a block of places at once, in a loop that the compiler turns into
    // vector code. That is several times as quick as memmem().
    const std::size_t middle = part.size() / 2;
    const std::size_t last = part.size() - 1;
    const char first = part.front();
    const char inner = part[middle];
    const char closing = part.back();
    for (; from + block + last <= text.size(); from += block) {
        const char* bytes = text.data() + from;
        unsigned char mayStart = 0;
        for (std::size_t at = 0; at < block; ++at)
            mayStart |= static_cast<unsigned char>(int{bytes[at] == first}
                                                   & int{bytes[at + middle] == inner}
                                                   & int{bytes[at + last] == closing});
        if (const auto at = mayStart == 0 ? text.npos : text.substr(from, block + last).find(part);
            at != text.npos)
            return from + at;
    }
    return text.find(part, from);
}

bool containsCaseBlind(std::string_view text, std::string_view lowerPart)
{
    if (lowerPart.empty() || text.size() < lowerPart.size())
        return lowerPart.empty();
    const auto lastOffset = lowerPart.size() - 1;
    const auto placeCount = text.size() - lastOffset;
    const auto isIn = [&](std::size_t begin, std::size_t end) {
        for (auto at = begin; at < end; ++at) {
            if (std::ranges::equal(text.substr(at, lowerPart.size()), lowerPart, {}, toLower))
                return true;
        }
        return false;
    };
    using Word = std::uint64_t;
    if (placeCount < sizeof(Word))
        return isIn(0, placeCount);

    // The first and the last byte rule out eight places at a time. Setting bit 5 folds case.
    constexpr Word eachByte = ~Word{0} / 0xFF;
    constexpr Word caseBits = eachByte * 0x20;
    const auto differences = [&](std::size_t at, char wanted) {
        Word bytes = 0;
        std::memcpy(&bytes, text.data() + at, sizeof(Word));
        return (bytes ^ (eachByte * static_cast<unsigned char>(wanted))) & ~caseBits;
    };
    for (std::size_t next = 0; next < placeCount; next += sizeof(Word)) {
        const auto at = std::min(next, placeCount - sizeof(Word));
        const Word either =
            differences(at, lowerPart.front()) | differences(at + lastOffset, lowerPart.back());
        const bool hasZeroByte = ((either - eachByte) & ~either & (eachByte * 0x80)) != 0;
        if (hasZeroByte && isIn(at, at + sizeof(Word)))
            return true;
    }
    return false;
}

std::string_view trimmed(std::string_view text)
{
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string_view firstLine(std::string_view text)
{
    // Not find_first_of(), which calls memchr() for each byte.
    text = text.substr(0, text.find('\n'));
    return text.substr(0, text.find('\r'));
}

std::string_view afterLast(std::string_view text, char separator)
{
    return text.substr(text.rfind(separator) + 1);
}

std::string_view beforeLast(std::string_view text, char separator)
{
    const auto at = text.rfind(separator);
    return text.substr(0, at == std::string_view::npos ? 0 : at);
}

std::string replaced(std::string_view text, char from, char to)
{
    std::string result(text);
    std::ranges::replace(result, from, to);
    return result;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators)
{
    std::bitset<256> separates;
    for (const char separator : separators)
        separates[static_cast<unsigned char>(separator)] = true;
    std::vector<std::string_view> pieces;
    for (std::size_t at = 0; at < text.size();) {
        auto end = at;
        while (end < text.size() && !separates[static_cast<unsigned char>(text[end])])
            ++end;
        if (end > at)
            pieces.push_back(text.substr(at, end - at));
        at = end + 1;
    }
    return pieces;
}

bool isWordOf(std::string_view words, std::string_view word)
{
    for (auto at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
        const auto end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
            return !word.empty() && !contains(word, " ");
    }
    return false;
}

double overlapOf(std::vector<std::string_view> left, std::vector<std::string_view> right)
{
    std::ranges::sort(left);
    std::ranges::sort(right);
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(left, right, std::back_inserter(shared));
    return shared.empty() ? 0
                          : 2.0 * static_cast<double>(shared.size())
                                / static_cast<double>(left.size() + right.size());
}

std::string hexDigits(char32_t value, int count)
{
    std::string digits;
    for (int digit = count - 1; digit >= 0; --digit)
        digits += "0123456789abcdef"[value >> (4 * digit) & 15];
    return digits;
}

std::string counted(std::size_t count, std::string_view noun)
{
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

} // namespace crosshatch
