#include "models/documents/records.h"

#include "models/domain/text.h"

#include <algorithm>
#include <ostream>
#include <utility>

namespace crosshatch {

Table::Row cellKeys(const Table::Row& more)
{
    Table::Row keys{"test", "device", "file", "class", "name"};
    keys.insert(keys.end(), more.begin(), more.end());
    return keys;
}

std::string noteOn(const NoteBook& notes, CellAddress at)
{
    const Note* note = notes.at(at);
    return note ? noteSummary(note->text) : "";
}

std::string notesOn(const NoteBook& notes, std::span<const CellAddress> sortedCells)
{
    std::set<std::string> texts;
    for (const auto& [at, note] : notes.all()) {
        if (std::ranges::binary_search(sortedCells, at))
            texts.insert(noteSummary(note.text));
    }
    return joined(texts, "\n");
}

RecordWriter::RecordWriter(Format format, std::ostream& out, Table::Row keys)
    : m_isJson(format == Format::JsonLines),
      m_out(out),
      m_keys(std::move(keys)),
      m_table(format, out, m_keys)
{
}

RecordWriter& RecordWriter::cell(const Matrix& matrix, CellAddress at)
{
    const auto [nameForm, name] = matrix.reported(at);
    const TestCatalog& catalog = matrix.catalog();
    const TestId test = matrix.rows()[at.row].test;
    const TestGroup group = catalog.placeOf(test);
    text(testLabel(group, catalog.name(test))).text(matrix.columns()[at.column].name);
    // No runner has spelled a test that is absent from its column, so it goes by its row.
    return nameForm ? text(nameForm->file).text(nameForm->className).text(name)
                    : text(group.file).text(group.className).text(catalog.name(test));
}

RecordWriter& RecordWriter::text(std::string_view value)
{
    return addField(value, [&](std::string_view key) { m_json.add(key, value); });
}

RecordWriter& RecordWriter::textOrNull(std::string_view value)
{
    return addField(value, [&](std::string_view key) { m_json.addOrNull(key, value); });
}

RecordWriter& RecordWriter::number(std::uint64_t value)
{
    return addField(std::to_string(value), [&](std::string_view key) { m_json.add(key, value); });
}

RecordWriter& RecordWriter::truth(bool value)
{
    return addField(value ? "true" : "false",
                    [&](std::string_view key) { m_json.addTruth(key, value); });
}

void RecordWriter::end()
{
    if (m_isJson) {
        m_json.moveLineTo(m_out);
    } else {
        m_table.add(std::exchange(m_row, {}));
        m_json = {};
    }
    m_field = 0;
}

} // namespace crosshatch
