#include "models/triage/note_book.h"

#include "models/domain/clock.h"
#include "models/triage/cell_keys.h"

namespace crosshatch {

NoteBook::NoteBook(const Matrix& matrix, std::span<const Note> notes)
{
    std::vector<CellKey> keys;
    keys.reserve(notes.size());
    for (const Note& note : notes)
        keys.push_back(note.key);
    for (const LocatedKey& found : locateKeys(matrix, keys))
        inherit(found.at, notes[found.key]);
}

const Note* NoteBook::at(CellAddress at) const
{
    const auto found = m_notes.find(at);
    return found == m_notes.end() ? nullptr : &found->second;
}

NoteEdits NoteBook::editsFor(const Matrix& matrix, std::span<const CellAddress> cells,
                             const NoteChange& change, std::int64_t now) const
{
    NoteEdits edits;
    for (const CellAddress cell : cells) {
        // An inherited note is edited where it is stored, so that the test has one note, not two.
        const Note old = at(cell) ? *at(cell) : Note{keyOf(matrix, cell)};
        const NoteText kept = change.clears ? NoteText() : old.text;
        const NoteText text{change.status.value_or(kept.status), change.owner.value_or(kept.owner),
                            change.comment.value_or(kept.comment), change.link.value_or(kept.link)};
        if (text != old.text) {
            edits.after.push_back({old.key, text, now});
            edits.before.push_back(old);
        }
    }
    return edits;
}

std::string noteSummary(const NoteText& text)
{
    const auto join = [](const std::string& left, const char* between, const std::string& right) {
        return left.empty() || right.empty() ? left + right : left + between + right;
    };
    return join(join(text.status, ", ", text.owner), ": ", join(text.comment, " ", text.link));
}

std::string dateOfNote(const Note& note)
{
    return note.updatedAt == 0 ? "" : dateOf(note.updatedAt);
}

} // namespace crosshatch
