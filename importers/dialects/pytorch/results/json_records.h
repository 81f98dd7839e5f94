#pragma once

#include "importers/dialects/pytorch/results/record_source.h"
#include "importers/results/text/text_stream.h"

namespace crosshatch {

/// The values of JSON Lines, or the items of an array. Of an object with a list named "data", as
/// ClickHouse's has, or "cases", as Ascend's has, it gives the items of that list, and then the
/// rest of the object. So memory does not grow with the file, and damage costs one record.
///
/// simdjson only parses each record. Its own streams take half the time, but of 1,000 rows they
/// gave 10 if the 11th held a NaN or 2 MB of text, and none if it was cut off. Nor do they enter a
/// list.
class JsonRecords final : public RecordSource {
public:
    JsonRecords(TextStream& stream, Reading& reading) : RecordSource(reading), m_stream(stream) {}

    bool advance() override;

private:
    enum class Scan : std::uint8_t { Complete, Cut, AtList };

    /// Zero at the end.
    char peek();
    void skipSeparators();
    void skipToNextRecord();
    /// Appends to `text` until the brackets in `open` are closed.
    Scan scan(std::string& text, std::string& open, bool stopsAtList);
    bool scanString(std::string& text);
    bool accept(const std::string& text);
    void learnColumns();

    TextStream& m_stream;
    JsonParser m_parser;
    std::string m_buffer;
    std::size_t m_at = 0;
    std::size_t m_currentLine = 1;

    /// The top-level object so far, and its open brackets.
    std::string m_outer;
    std::string m_outerOpen;
    std::string m_item;
    bool m_inList = false;
    /// A whole record has stood on one line, so a line that starts with a brace starts another.
    bool m_isLineByLine = false;
    /// For ClickHouse's JSONCompact, whose rows are arrays.
    std::vector<std::string> m_columns;
};

} // namespace crosshatch
