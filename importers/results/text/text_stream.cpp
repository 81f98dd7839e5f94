#include "importers/results/text/text_stream.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"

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
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

/// Text that claims these is often UTF-8 all the same, and is right when read as either.
bool isWestern(std::string_view encoding)
{
    constexpr std::array<std::string_view, 7> names{
        "iso-8859-1", "latin1", "latin-1", "windows-1252", "cp1252", "us-ascii", "ascii"};
    return std::ranges::count(names, encoding) > 0;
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

const std::string& fromWindows1252(char byte)
{
    static const auto characters = [] {
        std::array<std::string, 128> table;
        auto transcoder = Transcoder::from("windows-1252");
        for (std::size_t at = 0; at < table.size(); ++at) {
            const std::string one(1, static_cast<char>(0x80 + at));
            table[at] = transcoder ? transcoder->convert(one) : "\uFFFD";
        }
        return table;
    }();
    return characters[static_cast<unsigned char>(byte) & 0x7FU];
}

} // namespace

bool needsScrubbing(std::string_view text)
{
    return plainPrefix(text) < text.size();
}

std::string scrubbed(std::string_view text)
{
    std::string clean;
    while (!text.empty()) {
        const auto [value, length] = firstCodePoint(text);
        auto taken = length == 0 ? 1 : colourCodeLength(text);
        if (length == 0) {
            clean += fromWindows1252(text[0]);
        } else if (taken == 0) {
            const bool isControl = value < ' ' && needsCare(text[0]);
            appendUtf8(clean, isControl ? controlPictures + value : value);
            taken = length;
        }
        text.remove_prefix(taken);
    }
    return clean;
}

TextStream::TextStream(ByteSource& source) : m_source(source)
{
    readBlock(headBytes);
    m_encoding = detectEncoding(m_pending);
    if (!m_encoding.empty() && m_encoding != "utf-8" && !isWestern(m_encoding)) {
        m_transcoder = Transcoder::from(m_encoding);
        m_unknownEncoding = !m_transcoder;
        if (m_transcoder)
            m_pending = m_transcoder->convert(m_pending);
    }
    while (m_pending.starts_with(byteOrderMark))
        m_pending.erase(0, byteOrderMark.size());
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
    readBlock(blockBytes);
    scrubInto(text);
    return true;
}

std::vector<std::string> TextStream::repairs() const
{
    std::vector<std::string> notes;
    if (m_unknownEncoding)
        notes.push_back("unknown encoding \"" + m_encoding + "\"; read as UTF-8");
    if (m_transcoder && m_transcoder->sawInvalidBytes())
        notes.push_back("bytes that are not " + m_encoding + " were replaced");
    if (m_firstStrayByte && !isWestern(m_encoding)) {
        notes.push_back("not UTF-8 at byte " + std::to_string(*m_firstStrayByte)
                        + "; such bytes were read as Windows-1252");
    }
    if (m_firstControl) {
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
    if (m_transcoder)
        m_pending.replace(kept, filled, m_transcoder->convert({m_pending.data() + kept, filled}));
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
        if (at < end)
            at += scrubOne(input.substr(at), m_offset + at, text);
    }
    m_pending.erase(0, at);
    m_offset += at;
}

std::size_t TextStream::scrubOne(std::string_view rest, std::size_t offset, std::string& text)
{
    const auto [value, length] = firstCodePoint(rest);
    if (length == 0) {
        m_firstStrayByte = m_firstStrayByte.value_or(offset);
        text += fromWindows1252(rest[0]);
        return 1;
    }
    if (value >= ' ') {
        text += rest.substr(0, length);
        return length;
    }
    m_firstControl = m_firstControl.value_or(offset);
    if (const auto code = colourCodeLength(rest))
        return code;
    appendUtf8(text, controlPictures + value);
    return 1;
}

} // namespace crosshatch
