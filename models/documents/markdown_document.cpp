#include "models/documents/document.h"
#include "models/documents/markdown_text.h"
#include "models/documents/printable.h"

#include <algorithm>
#include <ostream>

namespace crosshatch {
namespace {

/// GitHub takes 65,536 characters, and a job may want to add a few of its own.
constexpr std::size_t longestComment = 60'000;
constexpr std::size_t longestMarkdownField = 200;
constexpr std::size_t longestMarkdownBlock = 1500;

struct MarkdownLimits {
    std::size_t rows = 25;
    /// In a chapter.
    std::size_t sections = 40;
    /// In a section.
    std::size_t blocks = 12;
};

std::string markdownGrid(const Grid& grid, std::size_t mostRows)
{
    std::string text = "|";
    std::string rule = "|";
    for (const auto& [heading, style] : grid.headings) {
        text += " " + markdownCell(markdownWords(heading)) + " |";
        rule += style == Grid::Style::Number || style == Grid::Style::Share ? " ---: |" : " --- |";
    }
    text += "\n" + rule + "\n";
    const auto shown = std::min(grid.rows.size(), mostRows);
    // A table has no row that spans its columns, so a group stands above the first of its names.
    const auto named = std::ranges::find(grid.headings, Grid::Style::Code, &Grid::Heading::style)
                       - grid.headings.begin();
    for (std::size_t row = 0; row < shown; ++row) {
        if (const auto group = grid.groups.find(row); group != grid.groups.end()) {
            for (auto before = named; before > 0; --before)
                text += "| ";
            text += "| **"
                    + markdownCell(markdownCode(shortened(group->second, longestMarkdownField)))
                    + "** |\n";
        }
        for (std::size_t column = 0; column < grid.headings.size(); ++column) {
            const auto field = shortened(grid.rows[row][column], longestMarkdownField);
            const auto style = grid.headings[column].style;
            const bool isCode = style == Grid::Style::Code || style == Grid::Style::Message;
            text += "| " + markdownCell(isCode ? markdownCode(field) : markdownWords(field)) + " ";
        }
        text += "|\n";
    }
    const auto rest = grid.rows.size() - shown + grid.omitted;
    return rest == 0 ? text : text + "\n" + omissionNotice(rest, "row") + "\n";
}

std::string markdownBlock(const Block& block, std::size_t mostRows)
{
    if (const auto* paragraph = std::get_if<std::string>(&block))
        return markdownWords(shortened(*paragraph, longestMarkdownBlock)) + "\n";
    if (const auto* grid = std::get_if<Grid>(&block))
        return markdownGrid(*grid, mostRows);
    const auto& [caption, whole] = std::get<Excerpt>(block);
    const auto code = printableLines(shortened(whole, longestMarkdownBlock));
    const auto fence = fenceFor(code, 3);
    return markdownWords(caption) + "\n\n" + fence + "\n" + code + "\n" + fence + "\n";
}

std::string markdownSection(const Section& section, MarkdownLimits limits)
{
    std::string text;
    if (!section.heading.empty()) {
        text = "\n### " + (section.badge.empty() ? "" : markdownCode(section.badge) + " ")
               + markdownWords(shortened(section.heading, 2 * longestMarkdownField)) + "\n";
    }
    if (section.folded)
        text += "\n<details><summary>Show</summary>\n";
    const auto shown = std::min(section.blocks.size(), limits.blocks);
    for (std::size_t block = 0; block < shown; ++block)
        text += "\n" + markdownBlock(section.blocks[block], limits.rows);
    if (shown < section.blocks.size())
        text += "\n" + omissionNotice(section.blocks.size() - shown, "part") + "\n";
    return section.folded ? text + "\n</details>\n" : text;
}

std::string markdownWithin(const Document& document, MarkdownLimits limits)
{
    std::string text;
    for (const auto& [title, sections] : document.chapters) {
        text += (text.empty() ? "## " : "\n## ")
                + markdownWords(shortened(title, longestMarkdownField)) + "\n";
        const auto shown = std::min(sections.size(), limits.sections);
        for (std::size_t section = 0; section < shown; ++section)
            text += markdownSection(sections[section], limits);
        if (shown < sections.size())
            text += "\n" + omissionNotice(sections.size() - shown, "section") + "\n";
    }
    return text;
}

} // namespace

void writeMarkdown(const Document& document, std::ostream& out)
{
    MarkdownLimits limits;
    auto text = markdownWithin(document, limits);
    while (text.size() > longestComment && limits.sections > 0) {
        limits = {std::max<std::size_t>(limits.rows * 2 / 3, 5), limits.sections * 3 / 4,
                  std::max<std::size_t>(limits.blocks * 3 / 4, 4)};
        text = markdownWithin(document, limits);
    }
    out << text;
}

} // namespace crosshatch
