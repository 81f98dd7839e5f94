#include "models/store/note_table.h"

#include "models/domain/lasting_hash.h"
#include "models/domain/text.h"
#include "models/store/sqlite.h"

#include <optional>

namespace crosshatch {
namespace {

Statement& withKeyOf(Statement& statement, const Note& note)
{
    const CellKey& key = note.key;
    return statement.with(note.project, key.file, key.suites, key.className, key.name, key.column);
}

Statement& withNote(Statement& statement, const Note& note)
{
    const auto& [key, text, updatedAt, project] = note;
    return statement.with(project, key.file, key.suites, key.className, key.name, key.column,
                          text.status, text.owner, text.comment, text.link, updatedAt);
}

std::vector<Note> notesInRows(Statement& rows)
{
    const auto text = [&](int column) { return std::string(rows.bytes(column)); };
    std::vector<Note> notes;
    while (rows.step()) {
        notes.push_back({{text(1), text(2), text(3), text(4), text(5)},
                         {text(6), text(7), text(8), text(9)},
                         rows.integer(10),
                         text(0)});
    }
    return notes;
}

/// It leaves out the project, whose name can change.
std::int64_t digestOfNote(const Note& note)
{
    const auto& [key, text, updatedAt, project] = note;
    return static_cast<std::int64_t>(
        lastingHash({key.file, key.suites, key.className, key.name, key.column, text.status,
                     text.owner, text.comment, text.link, std::to_string(updatedAt)}));
}

NoteText combinedText(NoteText later, const NoteText& earlier)
{
    std::vector<std::string> unsaid;
    for (const auto part :
         {&NoteText::comment, &NoteText::status, &NoteText::owner, &NoteText::link}) {
        if ((later.*part).empty())
            later.*part = earlier.*part;
        else if (later.*part != earlier.*part && !contains(later.comment, earlier.*part))
            unsaid.push_back(earlier.*part);
    }
    if (!unsaid.empty()) {
        later.comment += later.comment.empty() ? "" : " ";
        later.comment += "[earlier note: " + joined(unsaid, "; ") + "]";
    }
    return later;
}

class NoteRows {
public:
    explicit NoteRows(const Database& database)
        : m_find(database, "SELECT * FROM notes WHERE (project, file, suites, class, name, "
                           "column_name) = (?, ?, ?, ?, ?, ?)"),
          m_replace(database, "REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"),
          m_remove(database, "DELETE FROM notes WHERE (project, file, suites, class, name, "
                             "column_name) = (?, ?, ?, ?, ?, ?)"),
          m_retire(database, "INSERT OR IGNORE INTO replaced_notes VALUES (?)"),
          m_findRetired(database, "SELECT * FROM replaced_notes WHERE digest = ?")
    {
    }

    std::optional<Note> onCellOf(const Note& note)
    {
        const auto found = notesInRows(withKeyOf(m_find, note));
        return found.empty() ? std::nullopt : std::optional(found.front());
    }

    void save(const Note& note)
    {
        (note.text.empty() ? withKeyOf(m_remove, note) : withNote(m_replace, note)).step();
    }

    void markReplaced(const Note& note) { m_retire.with(digestOfNote(note)).step(); }
    bool wasReplaced(const Note& note) { return m_findRetired.with(digestOfNote(note)).step(); }

private:
    Statement m_find;
    Statement m_replace;
    Statement m_remove;
    Statement m_retire;
    Statement m_findRetired;
};

} // namespace

std::vector<Note> loadNotes(const Database& database)
{
    Statement rows(database, "SELECT * FROM notes ORDER BY 1, 2, 3, 4, 5, 6");
    return notesInRows(rows);
}

std::vector<Note> loadNotes(const Database& database, const std::string& project)
{
    Statement rows(database, "SELECT * FROM notes WHERE project = ? ORDER BY 2, 3, 4, 5, 6");
    return notesInRows(rows.with(project));
}

void saveNotes(const Database& database, std::span<const Note> notes)
{
    NoteRows rows(database);
    for (const Note& note : notes) {
        if (const auto old = rows.onCellOf(note))
            rows.markReplaced(*old);
        rows.save(note);
    }
}

void keepLatestNotes(const Database& database, std::span<const Note> notes)
{
    NoteRows rows(database);
    for (const Note& note : notes) {
        const auto other = rows.onCellOf(note);
        if (!note.text.empty() && (!other || other->updatedAt < note.updatedAt))
            rows.save(note);
    }
}

MergedNotes mergeNotes(const Database& database, std::span<const Note> notes)
{
    NoteRows rows(database);
    MergedNotes merged;
    for (const Note& note : notes) {
        const auto own = rows.onCellOf(note);
        if (note.text.empty() || (own && (own->text == note.text || rows.wasReplaced(note))))
            continue;
        Note kept = note;
        if (own) {
            const bool isLater = note.updatedAt > own->updatedAt;
            kept = isLater ? note : *own;
            kept.text = combinedText(kept.text, isLater ? own->text : note.text);
            if (kept.text == own->text)
                continue;
            rows.markReplaced(note);
            rows.markReplaced(*own);
            ++merged.combined;
        }
        rows.save(kept);
        ++merged.taken;
    }
    return merged;
}

} // namespace crosshatch
