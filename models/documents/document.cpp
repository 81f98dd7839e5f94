#include "models/documents/document.h"

#include "models/documents/printable.h"
#include "models/domain/text.h"

#include <algorithm>
#include <ostream>
#include <sstream>

namespace crosshatch {
namespace {

constexpr std::size_t mostTerminalRows = 12;
constexpr std::size_t widestTerminalField = 160;
constexpr std::size_t widestTerminalMessage = 72;

void writeIndented(std::string_view text, std::string_view indent, std::ostream& out)
{
    const auto lines = printableLines(text);
    for (const auto line : split(lines, "\n"))
        out << indent << line << '\n';
}

void writeTextGrid(const Grid& grid, std::ostream& out)
{
    std::ostringstream text;
    Table::Row header;
    for (const auto& heading : grid.headings)
        header.push_back(heading.text);
    Table table(Format::Table, text, header);
    const auto shown = std::min(grid.rows.size(), mostTerminalRows);
    for (std::size_t at = 0; at < shown; ++at) {
        Table::Row row = grid.rows[at];
        for (std::size_t column = 0; column < row.size(); ++column) {
            const bool isMessage = grid.headings[column].style == Grid::Style::Message;
            row[column] =
                shortened(row[column], isMessage ? widestTerminalMessage : widestTerminalField);
        }
        table.add(std::move(row));
    }
    table.finish();
    const auto lines = split(text.view(), "\n");
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (const auto group = grid.groups.find(line - 1); group != grid.groups.end())
            out << "  " << printable(group->second) << '\n';
        out << (grid.groups.empty() ? "  " : "    ") << lines[line] << '\n';
    }
    if (const auto rest = grid.rows.size() - shown + grid.omitted; rest > 0)
        out << "  " << omissionNotice(rest, "row") << '\n';
}

} // namespace

void Grid::dropEmptyColumns()
{
    for (auto column = std::ssize(headings); column-- > 0;) {
        if (!std::ranges::all_of(rows, [&](auto& row) { return row.begin()[column].empty(); }))
            continue;
        headings.erase(headings.begin() + column);
        for (auto& row : rows)
            row.erase(row.begin() + column);
    }
}

std::string omissionNotice(std::size_t count, std::string_view noun)
{
    return "… and " + counted(count, "more " + std::string(noun))
           + "; CSV and JSON Lines have all.";
}

void writeDocument(const Document& document, Format format, std::ostream& out)
{
    if (format == Format::Html)
        return writeHtml(document, out);
    if (format == Format::Markdown)
        return writeMarkdown(document, out);
    for (const Chapter& chapter : document.chapters) {
        out << (&chapter == document.chapters.data() ? "" : "\n") << printable(chapter.title)
            << '\n';
        for (const Section& section : chapter.sections) {
            out << '\n';
            if (!section.heading.empty()) {
                out << (section.badge.empty() ? "" : "[" + section.badge + "] ")
                    << printable(section.heading) << '\n';
            }
            for (const Block& block : section.blocks) {
                if (std::holds_alternative<Grid>(block) && &block != section.blocks.data())
                    out << '\n';
                if (const auto* paragraph = std::get_if<std::string>(&block)) {
                    out << "  " << printable(*paragraph) << '\n';
                } else if (const auto* excerpt = std::get_if<Excerpt>(&block)) {
                    out << "  " << printable(excerpt->caption) << '\n';
                    writeIndented(excerpt->text, "    | ", out);
                } else {
                    writeTextGrid(std::get<Grid>(block), out);
                }
            }
        }
    }
}

} // namespace crosshatch
