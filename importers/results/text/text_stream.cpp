#include "importers/results/text/text_stream.h"

#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <utility>

namespace crosshatch {
namespace {

constexpr std::size_t headBytes = 16 * 1024;
constexpr std::size_t blockBytes = 256 * 1024;
/// Held back from each block, so that no character or colour code is judged by half of it.
constexpr std::size_t longestSequence = 64;
constexpr char32_t controlPictures = 0x2400;

/// What a byte order mark or else an XML declaration names, in lower case. Empty for UTF-8.
std::string namedEncoding(std::string_view bytes)
{
    using namespace std::string_view_literals;
    UErrorCode status = U_ZERO_ERROR;
    if (const char* name = ucnv_detectUnicodeSignature(
            bytes.data(), static_cast<std::int32_t>(bytes.size()), nullptr, &status))
        return name == "UTF-8"sv ? "" : lowered(name);
    if (bytes.starts_with("<\0?\0"sv) || bytes.starts_with("\0<\0?"sv))
        return bytes[0] == '<' ? "utf-16le" : "utf-16be";
    const auto declaration = bytes.substr(0, bytes.starts_with("<?xml") ? bytes.find('>') : 0);
    const auto words = split(declaration, " \t\r\n=\"'?/,");
    const auto key = std::ranges::find(words, "encoding");
    const auto name = words.end() - key > 1 ? lowered(key[1]) : "";
    // The declaration was readable byte by byte, so a wide encoding named in it is out of date.
    const bool isUnicode = name.starts_with("utf") || name.starts_with("ucs") || name == "unicode";
    return isUnicode || name.ends_with("ascii") ? "" : name;
}

bool hasReplacedBytes(const UConverter& converter)
{
    std::array<char, longestSequence> bytes{};
    std::int8_t count = longestSequence;
    UErrorCode status = U_ZERO_ERROR;
    ucnv_getInvalidChars(&converter, bytes.data(), &count, &status);
    return count > 0;
}

/// Without branches, so that the compiler tests many bytes at once.
bool needsCare(char byte)
{
    return (static_cast<signed char>(byte) < ' ') & (byte != '\n') & (byte != '\t')
           & (byte != '\r');
}

std::size_t plainPrefix(std::string_view text)
{
    constexpr std::size_t stride = 64;
    std::size_t at = 0;
    for (; at + stride <= text.size(); at += stride) {
        unsigned char found = 0;
        for (std::size_t offset = 0; offset < stride; ++offset)
            found |= static_cast<unsigned char>(needsCare(text[at + offset]));
        if (found != 0)
            break;
    }
    while (at < text.size() && !needsCare(text[at]))
        ++at;
    return at;
}

std::size_t colourCodeLength(std::string_view text)
{
    if (!text.starts_with("\x1B["))
        return 0;
    const auto last = text.substr(0, longestSequence).find_first_not_of("0123456789;?", 2);
    const bool complete =
        last != std::string_view::npos && (isLower(text[last]) || isUpper(text[last]));
    return complete ? last + 1 : 0;
}

/// Cleans the character or colour code that starts `rest`, and returns the bytes taken.
std::size_t scrubOne(std::string_view rest, std::string& text)
{
    if (const auto code = colourCodeLength(rest))
        return code;
    const auto [value, length] = firstCodePoint(rest);
    // With its value, so that two names that differ in stray bytes alone stay two tests.
    if (length == 0)
        text += "\uFFFD" + uppered(hexDigits(static_cast<unsigned char>(rest[0]), 2));
    else
        appendUtf8(text, length == 1 && needsCare(rest[0]) ? controlPictures + value : value);
    return std::max<std::size_t>(length, 1);
}

} // namespace

bool needsScrubbing(std::string_view text)
{
    return plainPrefix(text) < text.size();
}

std::string scrubbed(std::string_view text)
{
    std::string clean;
    while (!text.empty())
        text.remove_prefix(scrubOne(text, clean));
    return clean;
}

TextStream::TextStream(ByteSource& source) : m_source(source), m_converter(nullptr, ucnv_close)
{
    readBlock(headBytes);
    m_encoding = namedEncoding(m_pending);
    if (UErrorCode status = U_ZERO_ERROR; !m_encoding.empty())
        m_converter.reset(ucnv_open(m_encoding.c_str(), &status));
    decodeFrom(0);
    scrubInto(m_head);
}

bool TextStream::appendTo(std::string& text)
{
    if (!m_head.empty()) {
        text += std::exchange(m_head, {});
        return true;
    }
    if (m_ended)
        return false;
    if (m_converter || needsScrubbing(m_pending))
        readBlock(blockBytes);
    else
        readPlainBytesInto(text);
    scrubInto(text);
    return true;
}

void TextStream::readPlainBytesInto(std::string& text)
{
    const auto start = text.size();
    text += m_pending;
    const auto kept = text.size();
    text.resize(kept + blockBytes);
    std::size_t filled = 0;
    try {
        filled = m_source.read({text.data() + kept, blockBytes});
    } catch (...) {
        // A reader may still use what came before the damage.
        text.resize(start);
        throw;
    }
    m_ended = filled < blockBytes;
    const std::string_view added(text.data() + start, kept + filled - start);
    const auto plain = plainPrefix(added);
    m_lastPlainByte = plain > 0 ? added[plain - 1] : m_lastPlainByte;
    m_pending = added.substr(plain);
    m_offset += plain;
    text.resize(start + plain);
}

std::vector<std::string> TextStream::repairs(bool isTerminalOutput) const
{
    std::vector<std::string> notes;
    if (!m_encoding.empty() && !m_converter)
        notes.push_back("unknown encoding \"" + m_encoding + "\"; read as UTF-8");
    if (m_converter && hasReplacedBytes(*m_converter))
        notes.push_back("bytes that are not " + m_encoding + " were replaced");
    if (m_firstStrayByte) {
        notes.push_back("not UTF-8 at byte " + std::to_string(*m_firstStrayByte)
                        + "; such bytes are shown by value. If the file is in another encoding, "
                          "such as Windows-1252, save it as UTF-8");
    }
    if (m_firstControl && !isTerminalOutput) {
        notes.push_back("control characters from byte " + std::to_string(*m_firstControl)
                        + "; colour codes were dropped and the rest made visible");
    }
    return notes;
}

void TextStream::readBlock(std::size_t size)
{
    const auto kept = m_pending.size();
    m_pending.resize(kept + size);
    const auto filled = m_source.read({m_pending.data() + kept, size});
    m_pending.resize(kept + filled);
    m_ended = filled < size;
    decodeFrom(kept);
}

void TextStream::decodeFrom(std::size_t start)
{
    if (!m_converter)
        return;
    const char* next = m_pending.data() + start;
    std::u16string units(2 * (m_pending.size() - start) + longestSequence, u'\0');
    char16_t* end = units.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(m_converter.get(), &end, end + units.size(), &next,
                   m_pending.data() + m_pending.size(), nullptr, 0, &status);
    icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
        .toUTF8String(m_pending.erase(start));
}

void TextStream::scrubInto(std::string& text)
{
    const std::string_view input = m_pending;
    const auto end = input.size() - (m_ended ? 0 : std::min(input.size(), longestSequence));
    std::size_t at = 0;
    while (at < end) {
        const auto plain = plainPrefix(input.substr(at, end - at));
        text += input.substr(at, plain);
        at += plain;
        m_lastPlainByte = plain > 0 ? input[at - 1] : m_lastPlainByte;
        if (at == end)
            break;
        const auto rest = input.substr(at);
        const auto length = firstCodePoint(rest).length;
        if (auto& first = length == 0 ? m_firstStrayByte : m_firstControl; length < 2 && !first)
            first = m_offset + at;
        // Files that were joined each bring a mark, and so does each step of a GitHub log.
        const auto mark = byteOrderMarkSize(rest);
        const bool startsFile = mark > 0 && contains("\r\n\t>]}", {&m_lastPlainByte, 1});
        at += startsFile ? mark : scrubOne(rest, text);
    }
    m_pending.erase(0, at);
    m_offset += at;
}

} // namespace crosshatch
