#include "models/store/note_table.h"

#include "models/store/sqlite.h"

namespace crosshatch {
namespace {

Statement& withNote(Statement& statement, const Note& note)
{
    const auto& [key, text, updatedAt] = note;
    return statement.with(key.file, key.suites, key.className, key.name, key.column, text.status,
                          text.owner, text.comment, text.link, updatedAt);
}

} // namespace

std::vector<Note> loadNotes(const Database& database)
{
    Statement rows(database, "SELECT file, suites, class, name, column_name, status, owner, "
                             "comment, link, updated_at FROM notes ORDER BY 1, 2, 3, 4, 5");
    const auto text = [&](int column) { return std::string(rows.bytes(column)); };
    std::vector<Note> notes;
    while (rows.step()) {
        notes.push_back({{text(0), text(1), text(2), text(3), text(4)},
                         {text(5), text(6), text(7), text(8)},
                         rows.integer(9)});
    }
    return notes;
}

void saveNotes(const Database& database, std::span<const Note> notes)
{
    Statement replace(database, "REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    Statement remove(database, "DELETE FROM notes WHERE (file, suites, class, name, column_name) "
                               "= (?, ?, ?, ?, ?)");
    for (const Note& note : notes) {
        const CellKey& key = note.key;
        if (note.text.empty())
            remove.with(key.file, key.suites, key.className, key.name, key.column).step();
        else
            withNote(replace, note).step();
    }
}

std::size_t mergeNotes(const Database& database, std::span<const Note> notes)
{
    Statement merge(database,
                    "INSERT INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE "
                    "SET (status, owner, comment, link, updated_at) = (?6, ?7, ?8, ?9, ?10) "
                    "WHERE updated_at < ?10");
    const auto changesBefore = database.integer("SELECT total_changes()");
    for (const Note& note : notes) {
        if (!note.text.empty())
            withNote(merge, note).step();
    }
    return static_cast<std::size_t>(database.integer("SELECT total_changes()") - changesBefore);
}

} // namespace crosshatch
