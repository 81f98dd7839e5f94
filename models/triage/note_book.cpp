#include "models/triage/note_book.h"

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

std::vector<Note> NoteBook::apply(const Matrix& matrix, std::span<const NoteEdit> edits,
                                  std::int64_t now)
{
    std::vector<Note> saved;
    for (const auto& [cell, text] : edits) {
        // An inherited note is edited where it is stored, so that the test has one note, not two.
        const Note* old = at(cell);
        saved.push_back({old ? old->key : keyOf(matrix, cell), text, now});
        if (text.empty())
            m_notes.erase(cell);
        else
            m_notes[cell] = saved.back();
    }
    return saved;
}

std::string noteSummary(const NoteText& text)
{
    const auto join = [](const std::string& left, const char* between, const std::string& right) {
        return left.empty() || right.empty() ? left + right : left + between + right;
    };
    return join(join(text.status, ", ", text.owner), ": ", join(text.comment, " ", text.link));
}

} // namespace crosshatch
