#include "importers/results/junit/markup_scanner.h"

#include "importers/results/reports/limits.h"
#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <cstring>

namespace crosshatch {
namespace {

/// Kept at each end of a long text: more than a record keeps, since entities shrink.
constexpr std::size_t keptBytes = 192 * 1024;
constexpr std::size_t longestMarker = 32;
constexpr std::string_view recordedProperty = "<property name=\"crosshatch.";

/// With the length as a constant, the comparison takes no call.
template <std::size_t withZero>
bool startsTag(std::string_view text, const char (&tag)[withZero])
{
    constexpr std::size_t size = withZero - 1;
    if (text.size() < size || std::memcmp(text.data(), tag, size) != 0)
        return false;
    const char after = text.size() > size ? text[size] : ' ';
    return isSpace(after) || after == '>' || after == '/';
}

Piece::Kind kindAt(std::string_view text)
{
    // Most tags are told by their first letter.
    const char initial = text.size() < 3 ? ' ' : text[text[1] == '/' ? 2 : 1];
    if (initial != 't' && initial != 'p')
        return Piece::Kind::Other;
    if (startsTag(text, "<testcase"))
        return Piece::Kind::Case;
    if (text.starts_with(recordedProperty))
        return Piece::Kind::Recorded;
    if (startsTag(text, "<testsuite"))
        return Piece::Kind::SuiteOpen;
    if (startsTag(text, "</testsuite"))
        return Piece::Kind::SuiteClose;
    if (startsTag(text, "<testsuites"))
        return Piece::Kind::RootOpen;
    return startsTag(text, "</testsuites") ? Piece::Kind::RootClose : Piece::Kind::Other;
}

struct TagScan {
    /// After the `>`, or else after the quote of a value that is still open.
    std::size_t position = 0;
    bool closed = false;
};

TagScan scanTag(std::string_view text)
{
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '>')
            return {at + 1, true};
        if (text[at] == '"' || text[at] == '\'') {
            const auto closing = text.find(text[at], at + 1);
            if (closing == std::string_view::npos)
                return {at + 1, false};
            at = closing;
        }
    }
    return {};
}

} // namespace

std::size_t tagEnd(std::string_view text)
{
    const auto scan = scanTag(text);
    return scan.closed ? scan.position : std::string_view::npos;
}

std::optional<Piece> MarkupScanner::next()
{
    m_begin = m_lastTag = m_scan;
    const auto start = lookAhead();
    if (start.empty())
        return std::nullopt;
    Piece piece{.kind = kindAt(start), .offset = offset()};
    if (piece.kind != Piece::Kind::Other)
        ++m_scan;

    // Where text starts that nobody reads: captured output, or what follows a suite's tag.
    std::optional<std::size_t> unread;
    while (!piece.complete && seek("<")) {
        if (!unread && piece.kind != Piece::Kind::Case)
            unread = m_scan - m_begin;
        if (unread)
            dropUnread(m_begin + *unread);
        if (m_scan - m_begin > largestRecord)
            throw Error("a testcase is larger than " + std::to_string(largestRecord >> 20)
                        + " MiB");
        m_lastTag = m_scan;
        const auto ahead = lookAhead();
        // A testcase's own properties are a part of it.
        if (const auto kind = kindAt(ahead);
            kind != Piece::Kind::Other
            && (kind != Piece::Kind::Recorded || piece.kind != Piece::Kind::Case))
            break;
        const char second = ahead.size() > 1 ? ahead[1] : ' ';
        if (second == '!' && ahead.starts_with("<![CDATA[")) {
            skipPast("]]>");
        } else if (second == '!' && ahead.starts_with("<!--")) {
            skipPast("-->");
        } else if (piece.kind == Piece::Kind::Case && startsTag(ahead, "</testcase")) {
            piece.complete = seek(">");
            m_scan += piece.complete ? 1 : 0;
        } else if (ahead.starts_with("<system-out>") || ahead.starts_with("<system-err>")) {
            m_scan += std::string_view("<system-out>").size();
            unread = unread.value_or(m_scan - m_begin);
        } else {
            if (piece.kind == Piece::Kind::Case && ahead.starts_with("</system-"))
                unread.reset();
            ++m_scan;
        }
    }

    piece.bytes = {m_buffer.data() + m_begin, m_scan - m_begin};
    if (piece.kind == Piece::Kind::Case && !piece.complete) {
        const auto element = trimmed(piece.text());
        piece.barePass = attributesOfBarePass(element);
        const auto end = piece.barePass ? element.size() : tagEnd(piece.text());
        piece.complete = end != std::string_view::npos && piece.text()[end - 2] == '/';
        if (piece.complete)
            piece.bytes = piece.bytes.first(end);
    }
    return piece;
}

std::string_view MarkupScanner::lookAhead()
{
    while (m_buffer.size() - m_scan < longestMarker && refill()) {
    }
    return {m_buffer.data() + m_scan, std::min(m_buffer.size() - m_scan, longestMarker)};
}

/// Moves the cursor to the needle, or to the end of the stream.
bool MarkupScanner::seek(std::string_view needle)
{
    const auto startInPiece = m_scan - m_begin;
    for (;;) {
        const auto found =
            needle.size() == 1 ? m_buffer.find(needle[0], m_scan) : m_buffer.find(needle, m_scan);
        if (found != std::string_view::npos) {
            m_scan = found;
            return true;
        }
        auto textBegin = m_begin + startInPiece;
        if (m_buffer.size() - textBegin > 3 * keptBytes) {
            // Just after a "<", the text starts where the tag or its open attribute does.
            if (textBegin == m_lastTag + 1)
                textBegin += scanTag(std::string_view(m_buffer).substr(textBegin)).position;
            dropMiddle(textBegin);
        }
        m_scan = std::max(m_scan, m_buffer.size() - std::min(m_buffer.size(), needle.size()));
        if (!refill()) {
            m_scan = m_buffer.size();
            return false;
        }
    }
}

void MarkupScanner::skipPast(std::string_view needle)
{
    if (seek(needle))
        m_scan += needle.size();
}

bool MarkupScanner::refill()
{
    m_buffer.erase(0, m_begin);
    m_dropped += m_begin;
    m_scan -= m_begin;
    m_lastTag -= m_begin;
    m_begin = 0;
    return m_stream.appendTo(m_buffer);
}

void MarkupScanner::dropUnread(std::size_t from)
{
    if (m_scan - from <= keptBytes)
        return;
    m_buffer.erase(from, m_scan - from);
    m_dropped += m_scan - from;
    m_scan = from;
}

void MarkupScanner::dropMiddle(std::size_t textBegin)
{
    if (m_buffer.size() - textBegin <= 3 * keptBytes)
        return;
    const auto from = characterStart(m_buffer, textBegin + keptBytes);
    const auto to = characterStart(m_buffer, m_buffer.size() - keptBytes);
    m_buffer.replace(from, to - from, cutMark);
    m_dropped += to - from - cutMark.size();
    m_scan = std::min(m_scan, from);
}

} // namespace crosshatch
