#pragma once

#include "models/documents/json_object.h"
#include "models/documents/table.h"
#include "models/triage/note_book.h"

namespace crosshatch {

/// The fields that name a cell, followed by `more`.
Table::Row cellKeys(const Table::Row& more);

/// The note on a cell as one line, or empty.
std::string noteOn(const NoteBook& notes, CellAddress at);
/// The distinct notes on some cells, a line for each.
std::string notesOn(const NoteBook& notes, std::span<const CellAddress> sortedCells);

/// Writes records as a table or as JSON Lines. Give each record's fields in the order of the keys.
class RecordWriter {
public:
    RecordWriter(Format format, std::ostream& out, Table::Row keys);

    RecordWriter& cell(const Matrix& matrix, CellAddress at);
    RecordWriter& text(std::string_view value);
    /// An empty text is JSON's null.
    RecordWriter& textOrNull(std::string_view value);
    RecordWriter& number(std::uint64_t value);
    RecordWriter& truth(bool value);
    /// An object or a list of them, with what CSV shows in its place.
    template <typename Json>
    RecordWriter& nested(const Json& json, std::string_view flat)
    {
        return addField(flat, [&](std::string_view key) { m_json.add(key, json); });
    }
    /// For members that only JSON has.
    JsonObject& json() { return m_json; }
    void end();
    /// Only a table with aligned columns waits for this.
    void finish() { m_table.finish(); }

private:
    template <typename AddJson>
    RecordWriter& addField(std::string_view flat, AddJson addJson)
    {
        if (m_isJson)
            addJson(m_keys[m_field++]);
        else
            m_row.emplace_back(flat);
        return *this;
    }

    bool m_isJson;
    std::ostream& m_out;
    Table::Row m_keys;
    Table m_table;
    Table::Row m_row;
    JsonObject m_json;
    std::size_t m_field = 0;
};

} // namespace crosshatch
