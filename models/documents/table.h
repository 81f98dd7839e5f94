#pragma once

#include <array>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

namespace crosshatch {

enum class Format : std::uint8_t { Table, JsonLines, Csv, Markdown, Html };

inline constexpr std::array<std::string_view, 4> formatNames{"table", "jsonl", "csv", "markdown"};
/// Only reports come as HTML.
inline constexpr std::array<std::string_view, 5> reportFormatNames{"table", "jsonl", "csv",
                                                                   "markdown", "html"};

constexpr bool isForPrograms(Format format)
{
    return format == Format::Csv || format == Format::JsonLines;
}

/// Rows of text. It writes nothing for JSON Lines and HTML.
class Table {
public:
    using Row = std::vector<std::string>;

    Table(Format format, std::ostream& out, Row header);

    void add(Row row);
    void finish();

private:
    Format m_format;
    std::ostream& m_out;
    /// Aligned columns have to wait for their widest cell.
    std::vector<Row> m_waiting;
};

} // namespace crosshatch
