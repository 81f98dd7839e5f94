#pragma once

#include "models/domain/note.h"
#include "models/triage/matrix.h"

#include <map>
#include <span>

namespace crosshatch {

/// A part that is not given stays as it is in each note.
struct NoteChange {
    std::optional<std::string> status;
    std::optional<std::string> owner;
    std::optional<std::string> comment;
    std::optional<std::string> link;
    /// First removes all that a note says.
    bool clears = false;
};

/// What a store must save to make a change, and to take it back.
struct NoteEdits {
    std::vector<Note> after;
    std::vector<Note> before;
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
    /// Leaves out the cells whose note stays the same.
    NoteEdits editsFor(const Matrix& matrix, std::span<const CellAddress> cells,
                       const NoteChange& change, std::int64_t now) const;

private:
    std::map<CellAddress, Note> m_notes;
};

/// "reported, Ada: needs a kernel https://...", less the parts that are empty.
std::string noteSummary(const NoteText& text);

/// "2025-01-14": the day in UTC on which it was last changed. Empty if that is not known.
std::string dateOfNote(const Note& note);

} // namespace crosshatch
