#pragma once

#include "models/domain/note.h"
#include "models/triage/matrix.h"

#include <map>
#include <span>

namespace crosshatch {

/// Sets one cell's note. Empty text removes it.
struct NoteEdit {
    CellAddress at;
    NoteText text;
};

/// The notes on the cells of one matrix.
class NoteBook {
public:
    NoteBook() = default;
    /// A test that the matrix shows as moved keeps the note of its old self.
    NoteBook(const Matrix& matrix, std::span<const Note> notes);

    /// Null if the cell has none. Its key is the one it is stored under.
    const Note* at(CellAddress at) const;
    const std::map<CellAddress, Note>& all() const { return m_notes; }

    /// Does nothing if the cell has a note already.
    void inherit(CellAddress at, const Note& note) { m_notes.emplace(at, note); }
    /// Returns what the store must save for these edits.
    std::vector<Note> apply(const Matrix& matrix, std::span<const NoteEdit> edits, std::int64_t now);

private:
    std::map<CellAddress, Note> m_notes;
};

/// "reported, Ada: needs a kernel https://...", less the parts that are empty.
std::string noteSummary(const NoteText& text);

} // namespace crosshatch
