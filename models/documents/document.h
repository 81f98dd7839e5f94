#pragma once

#include "models/documents/table.h"

#include <cstdint>
#include <iosfwd>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace crosshatch {

/// No format shows more of a table than this; CSV and JSON Lines have every row.
inline constexpr std::size_t mostRowsShown = 2000;

/// A table for people. All its texts are plain: each format makes them safe in its own way.
struct Grid {
    enum class Style : std::uint8_t {
        Words,
        /// Names and messages.
        Code,
        Number,
        /// The name of an outcome, a change or a finding, which HTML colours.
        Badge,
        /// "12.5%", which HTML draws as a bar too.
        Share,
        /// Code that a terminal may cut short.
        Message,
    };

    struct Heading {
        std::string text;
        Style style = Style::Words;
    };

    std::vector<Heading> headings;
    std::vector<std::vector<std::string>> rows;
    /// How many more rows there are.
    std::size_t omitted = 0;
    /// What the rows from each of these on have in common, such as their file.
    std::map<std::size_t, std::string> groups;

    /// Takes out the columns that are empty in every row.
    void dropEmptyColumns();
};

struct Excerpt {
    std::string caption;
    std::string text;
};

/// A paragraph, a table, or some lines of a file or message.
using Block = std::variant<std::string, Grid, Excerpt>;

struct Section {
    /// Empty for what stands directly under a chapter's title.
    std::string heading;
    /// See Grid::Style::Badge. It stands before the heading.
    std::string badge;
    std::vector<Block> blocks;
    /// Of less interest: shown closed, where a format can.
    bool folded = false;
};

struct Chapter {
    std::string title;
    std::vector<Section> sections;
};

struct Document {
    std::string title;
    std::vector<Chapter> chapters;
};

/// As Markdown or HTML, else as text for a terminal.
void writeDocument(const Document& document, Format format, std::ostream& out);
/// Cut down until it fits a comment on a pull request.
void writeMarkdown(const Document& document, std::ostream& out);
/// One file that loads nothing and runs nothing.
void writeHtml(const Document& document, std::ostream& out);

/// What stands for the rows or sections that a format leaves out.
std::string omissionNotice(std::size_t count, std::string_view noun);

} // namespace crosshatch
