#include "importers/dialects/pytorch/results/json_records.h"

#include "importers/results/reports/limits.h"
#include "models/domain/error.h"
#include "models/domain/json_string.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// Kept at each end of a long string: more than a record keeps, since escapes shrink.
constexpr std::size_t keptOfString = 256 * 1024;
constexpr std::size_t deepestJson = 100;

/// Whether the text ends in the key of a list of rows, and its colon.
bool endsInListKey(std::string_view text)
{
    const auto key = lowered(text.substr(text.size() - std::min<std::size_t>(text.size(), 8)));
    return key.ends_with("\"data\":") || key.ends_with("\"cases\":");
}

/// The first place at or after `wanted` that is inside neither an escape nor a character. `from`
/// is such a place.
std::size_t safeCut(std::string_view text, std::size_t from, std::size_t wanted)
{
    while (from < wanted)
        from += text[from] != '\\' ? 1 : text[from + 1] == 'u' ? 6 : 2;
    while (from < text.size() && (text[from] & 0xC0) == 0x80)
        ++from;
    return from;
}

} // namespace

bool JsonRecords::advance()
{
    for (;;) {
        if (m_outerOpen.empty() || m_inList)
            skipSeparators();
        m_line = m_currentLine;
        const char first = peek();
        if (first == '\0') {
            if (m_inList || !m_outerOpen.empty())
                damage("the file ends before its list does");
            m_inList = false;
            m_outerOpen.clear();
            return false;
        }
        if (m_inList ? first == ']' : m_outerOpen.empty() && first == '[') {
            m_inList = !m_inList;
            ++m_at;
            continue;
        }
        std::string itemOpen;
        std::string& text = m_inList ? m_item : m_outer;
        std::string& open = m_inList ? itemOpen : m_outerOpen;
        if (open.empty() && first != '{' && first != '[') {
            damage("text that is no record was skipped");
            skipToNextRecord();
            continue;
        }
        if (open.empty())
            text.clear();
        const Scan scanned = scan(text, open, !m_inList);
        if (scanned == Scan::AtList) {
            learnColumns();
            m_outer += "[]";
            m_inList = true;
            continue;
        }
        m_isLineByLine |=
            scanned == Scan::Complete && !m_inList && m_line == m_currentLine && first == '{';
        if (scanned == Scan::Complete && accept(text))
            return true;
        damage(scanned == Scan::Cut ? "a record is cut off and was dropped"
                                    : "a record is not JSON and was dropped");
        if (scanned == Scan::Cut) {
            open.clear();
            skipToNextRecord();
        }
    }
}

char JsonRecords::peek()
{
    while (m_at == m_buffer.size()) {
        m_buffer.clear();
        m_at = 0;
        if (!m_stream.appendTo(m_buffer))
            return '\0';
    }
    return m_buffer[m_at];
}

void JsonRecords::skipSeparators()
{
    for (char c = peek(); isSpace(c) || c == ','; c = peek()) {
        m_currentLine += c == '\n' ? 1 : 0;
        ++m_at;
    }
}

/// Only a brace at the very start of a line is sure to start a record, and not a part of one.
void JsonRecords::skipToNextRecord()
{
    for (char c = peek(); c != '\0'; c = peek()) {
        ++m_at;
        m_currentLine += c == '\n' ? 1 : 0;
        if (c == '\n' && peek() == '{')
            break;
    }
    if (m_isLineByLine || peek() == '\0') {
        m_inList = false;
        m_outerOpen.clear();
    }
}

JsonRecords::Scan JsonRecords::scan(std::string& text, std::string& open, bool stopsAtList)
{
    for (char c = peek(); c != '\0'; c = peek()) {
        if (text.size() > largestRecord)
            throw Error("a record is larger than " + std::to_string(largestRecord >> 20) + " MiB");
        if (c == '\n' && m_at + 1 < m_buffer.size() && m_buffer[m_at + 1] == '{'
            && !text.ends_with(':') && (m_isLineByLine || open.ends_with('{')))
            return Scan::Cut;
        ++m_at;
        m_currentLine += c == '\n' ? 1 : 0;
        if (c == '[' && stopsAtList && open.size() == 1 && endsInListKey(text))
            return Scan::AtList;
        // A space stays only where it keeps two words or numbers apart.
        if (isSpace(c) && (text.empty() || !isAlphanumeric(text.back())))
            continue;
        text += c;
        if (c == '"' && !scanString(text))
            return Scan::Cut;
        if (c == '{' || c == '[') {
            open += c;
            if (open.size() > deepestJson)
                throw Error("values nest more than " + std::to_string(deepestJson) + " deep");
        } else if (c == '}' || c == ']') {
            open.pop_back();
            if (open.empty())
                return Scan::Complete;
        }
    }
    return Scan::Cut;
}

bool JsonRecords::scanString(std::string& text)
{
    const auto start = text.size();
    for (char c = peek(); c != '\0' && c != '\n'; c = peek()) {
        const auto begin = m_at;
        while (m_at < m_buffer.size() && m_buffer[m_at] != '"' && m_buffer[m_at] != '\\'
               && m_buffer[m_at] != '\n')
            ++m_at;
        text.append(m_buffer, begin, m_at - begin);
        if (m_at < m_buffer.size() && m_buffer[m_at] != '\n') {
            text += m_buffer[m_at++];
            if (text.back() == '"')
                return true;
            if (const char escaped = peek(); escaped != '\0' && escaped != '\n')
                text += m_buffer[m_at++];
        }
        if (text.size() - start > 4 * keptOfString) {
            const auto from = safeCut(text, start, start + keptOfString);
            const auto to = safeCut(text, from, text.size() - keptOfString);
            text.replace(from, to - from, "\\n[... cut ...]\\n");
        }
    }
    return false;
}

bool JsonRecords::accept(const std::string& text)
{
    auto parsed = m_parser.parse(text);
    if (parsed && parsed->isList() && !m_columns.empty()) {
        const auto cells = parsed->items();
        if (cells.size() != m_columns.size())
            return false;
        std::string object;
        for (std::size_t at = 0; at < cells.size(); ++at) {
            appendJsonString(object += at == 0 ? '{' : ',', m_columns[at]);
            object += ":" + cells[at].json();
        }
        parsed = m_parser.parse(object + "}");
    }
    m_record = parsed.value_or(Json());
    return parsed.has_value();
}

void JsonRecords::learnColumns()
{
    m_columns.clear();
    if (!contains(m_outer, "\"meta\":"))
        return;
    for (const Json& column : m_parser.parse(m_outer + "[]}").value_or(Json())["meta"].items())
        m_columns.emplace_back(column["name"].text());
}

} // namespace crosshatch
