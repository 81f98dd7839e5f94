#pragma once

#include "importers/dialects/pytorch/results/record_source.h"
#include "importers/results/text/line_reader.h"

namespace crosshatch {

inline constexpr std::string_view noOutcomeColumns =
    "rows of tests with no outcome; export the columns failure, error, skipped and rerun too";

/// Whether one of the first lines names the columns of a table of tests.
bool hasTestTableHeader(std::string_view head);

/// The rows under such a header, as objects. A cell that holds a ClickHouse array, as in
/// `[('type','message','text')]`, becomes a list.
class CsvRecords final : public RecordSource {
public:
    CsvRecords(TextStream& stream, Reading& reading);

    bool advance() override;
    /// Why no row under the header can tell an outcome, or empty.
    std::string faultInHeader() const;

private:
    /// False at the end, or if that comes inside quotes.
    bool readCells();
    std::string asObject() const;

    LineReader m_lines;
    JsonParser m_parser;
    char m_separator = ',';
    std::vector<std::string> m_columns;
    std::vector<std::string> m_cells;
};

} // namespace crosshatch
