#include "models/documents/table.h"

#include "models/documents/markdown_text.h"
#include "models/documents/printable.h"
#include "models/domain/text.h"

#include <algorithm>
#include <ostream>

namespace crosshatch {
namespace {

/// One long name should not push every row off the screen.
constexpr std::size_t widestPadding = 110;

bool startsFormula(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \""), text.size()));
    // Spreadsheets for East Asia take the full-width signs too.
    constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
    return std::ranges::any_of(signs, [&](auto sign) { return text.starts_with(sign); });
}

std::string csvField(std::string_view text)
{
    std::string field = text.starts_with('\t') || text.starts_with('\r') ? "'" : "";
    // A spreadsheet that expects semicolons or tabs misses our quotes, and starts cells inside
    // them.
    bool mayStartCell = true;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char c = text[at];
        if (mayStartCell && startsFormula(text.substr(at)))
            field += '\'';
        field.append(c == '"' ? 2 : 1, c);
        mayStartCell = c == ';' || c == '\t' || c == '\r' || c == '\n';
    }
    return text.find_first_of("\",;\t\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

std::size_t widthOf(std::string_view text)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; }));
}

} // namespace

Table::Table(Format format, std::ostream& out, Row header) : m_format(format), m_out(out)
{
    const Row rule(header.size(), "---");
    add(std::move(header));
    if (format == Format::Markdown)
        add(rule);
}

void Table::add(Row row)
{
    switch (m_format) {
    case Format::JsonLines:
    case Format::Html:
        break;
    case Format::Csv:
        std::ranges::transform(row, row.begin(), csvField);
        m_out << joined(row, ",") << '\n';
        break;
    case Format::Markdown:
        std::ranges::transform(row, row.begin(), [](const std::string& field) {
            return markdownCell(markdownWords(field));
        });
        m_out << "| " << joined(row, " | ") << " |\n";
        break;
    case Format::Table:
        std::ranges::transform(row, row.begin(), printable);
        m_waiting.push_back(std::move(row));
        break;
    }
}

void Table::finish()
{
    std::vector<std::size_t> widths(m_waiting.empty() ? 0 : m_waiting.front().size());
    for (const Row& row : m_waiting) {
        for (std::size_t at = 0; at < row.size(); ++at)
            widths[at] = std::max(widths[at], std::min(widthOf(row[at]), widestPadding));
    }
    for (const Row& row : m_waiting) {
        std::string line;
        for (std::size_t at = 0; at < row.size(); ++at)
            line.append(row[at]).append(2 + widths[at] - std::min(widths[at], widthOf(row[at])),
                                        ' ');
        m_out << line.erase(line.find_last_not_of(' ') + 1) << '\n';
    }
}

} // namespace crosshatch
