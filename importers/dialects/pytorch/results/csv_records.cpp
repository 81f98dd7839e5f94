#include "importers/dialects/pytorch/results/csv_records.h"

#include "importers/results/reports/limits.h"
#include "models/domain/error.h"
#include "models/domain/json_string.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Spreadsheets and people put titles above a header.
constexpr std::size_t mostTitleLines = 20;

/// "invoking_file" for " Invoking File".
std::string plainColumnName(std::string_view cell)
{
    const auto words = split(cell, " _-\"'\r\t");
    const auto name = lowered(joined(words, "_"));
    return name == "class_name" ? "classname" : name;
}

/// Zero unless the line is a header.
char separatorOfHeader(std::string_view line)
{
    for (const char separator : {',', ';', '\t', '|'}) {
        std::vector<std::string> names;
        for (const auto cell : split(line.substr(0, 4096), {&separator, 1}))
            names.push_back(plainColumnName(cell));
        if (std::ranges::count(names, "classname") > 0
            && (std::ranges::count(names, "name") > 0
                || std::ranges::count(names, "successes") > 0))
            return separator;
    }
    return '\0';
}

bool holdsEvents(std::string_view column)
{
    column = column.substr(0, column.find('.'));
    return column == "failure" || column == "error" || column == "skipped" || column == "rerun";
}

/// Takes a string with ClickHouse's or Python's escapes off the front of `rest`.
std::optional<std::string> takeQuoted(std::string_view& rest)
{
    constexpr std::string_view escapes = "nrtbf0";
    constexpr std::string_view meanings{"\n\r\t\b\f\0", 6};
    std::string text;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == rest[0]) {
            rest.remove_prefix(at + 1);
            return text;
        }
        const bool isEscape = rest[at] == '\\' && at + 1 < rest.size();
        const auto known = isEscape ? escapes.find(rest[++at]) : std::string_view::npos;
        text += known == std::string_view::npos ? rest[at] : meanings[known];
    }
    return std::nullopt;
}

/// What is no array stays no JSON, so that its row is reported.
std::string arrayAsJson(std::string_view rest)
{
    std::string json;
    while (!rest.empty()) {
        if (rest[0] == '\'' || rest[0] == '"') {
            const auto text = takeQuoted(rest);
            if (!text)
                return "?";
            appendJsonString(json, *text);
        } else if (rest.starts_with("NULL") || rest.starts_with("None")) {
            json += "null";
            rest.remove_prefix(4);
        } else {
            json += rest[0] == '(' ? '[' : rest[0] == ')' ? ']' : rest[0];
            rest.remove_prefix(1);
        }
    }
    return json;
}

} // namespace

bool hasTestTableHeader(std::string_view head)
{
    if (!containsCaseBlind(head, "class"))
        return false;
    const auto lines = split(head, "\r\n");
    return std::any_of(lines.begin(),
                       lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), mostTitleLines),
                       separatorOfHeader);
}

CsvRecords::CsvRecords(TextStream& stream, Reading& reading)
    : RecordSource(reading), m_lines(stream, largestRecord)
{
    while (const auto line = m_lines.next()) {
        m_separator = separatorOfHeader(*line);
        if (m_separator == '\0')
            continue;
        m_lines.repeat();
        readCells();
        std::ranges::transform(m_cells, std::back_inserter(m_columns), plainColumnName);
        break;
    }
}

std::string CsvRecords::faultInHeader() const
{
    const auto has = [&](std::string_view start) {
        return std::ranges::any_of(
            m_columns, [&](const std::string& name) { return name.starts_with(start); });
    };
    if (m_columns.empty())
        return "has no header with the columns classname and name; export it as CSVWithNames";
    return has("failure") || has("status") || has("new_status") ? ""
                                                                : std::string(noOutcomeColumns);
}

bool CsvRecords::advance()
{
    while (readCells()) {
        const auto isBlank = [](const std::string& cell) { return trimmed(cell).empty(); };
        // ClickHouse can put a row of types under the header; joined files repeat the header.
        if (std::ranges::all_of(m_cells, isBlank) || std::ranges::count(m_cells, "String") >= 2
            || std::ranges::equal(m_cells, m_columns, {}, plainColumnName))
            continue;
        while (m_cells.size() > m_columns.size() && isBlank(m_cells.back()))
            m_cells.pop_back();
        if (m_cells.size() != m_columns.size()) {
            damage("a row has " + counted(m_cells.size(), "cell") + " under "
                   + counted(m_columns.size(), "column") + " and was dropped");
        } else if (!m_lines.wasTerminated() && m_cells.back().empty()
                   && holdsEvents(m_columns.back())) {
            damage("the last row may be cut off and was dropped");
        } else if (const auto parsed = m_parser.parse(asObject())) {
            m_record = *parsed;
            return true;
        } else {
            damage("a row's failure, error, skipped or rerun cell is no array, and the row was "
                   "dropped");
        }
    }
    return false;
}

// libcsv measured slower, and after a cell such as `"a" b` it swallows the rows that follow.
bool CsvRecords::readCells()
{
    auto line = m_lines.next();
    m_line = m_lines.number();
    m_cells.assign(1, {});
    bool inQuotes = false;
    for (std::size_t size = 0; line; line = m_lines.next()) {
        size += line->size() + 1;
        if (size > largestRecord)
            throw Error("a row is larger than " + std::to_string(largestRecord >> 20) + " MiB");
        for (std::size_t at = 0; at < line->size(); ++at) {
            const char c = (*line)[at];
            if (c == '"' && inQuotes && line->substr(at + 1).starts_with('"')) {
                m_cells.back() += (*line)[at++];
            } else if (c == '"' && (inQuotes || trimmed(m_cells.back()).empty())) {
                inQuotes = !inQuotes;
            } else if (c == m_separator && !inQuotes) {
                m_cells.emplace_back();
            } else {
                m_cells.back() += c;
            }
        }
        if (!inQuotes)
            return true;
        m_cells.back() += '\n';
    }
    if (inQuotes)
        damage("a row is cut off inside quotes and was dropped");
    return false;
}

std::string CsvRecords::asObject() const
{
    std::string object;
    for (std::size_t at = 0; at < m_cells.size(); ++at) {
        appendJsonString(object += at == 0 ? '{' : ',', m_columns[at]);
        object += ':';
        const auto cell = trimmed(m_cells[at]);
        if (!holdsEvents(m_columns[at]))
            appendJsonString(object, cell == "\\N" ? "" : cell);
        else
            object += cell.empty() || cell == "\\N" ? "[]" : arrayAsJson(cell);
    }
    return object + "}";
}

} // namespace crosshatch
