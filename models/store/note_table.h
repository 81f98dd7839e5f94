#pragma once

#include "models/domain/note.h"

#include <span>
#include <vector>

namespace crosshatch {

class Database;

/// Sorted by project, then key.
std::vector<Note> loadNotes(const Database& database);
/// Sorted by key.
std::vector<Note> loadNotes(const Database& database, const std::string& project);

// These take part in the caller's transaction.

/// A note with no text removes the one that its cell had.
void saveNotes(const Database& database, std::span<const Note> notes);
/// For versions of one note: the latest stays.
void keepLatestNotes(const Database& database, std::span<const Note> notes);

struct MergedNotes {
    std::size_t taken = 0;
    /// Those of them that met another note.
    std::size_t combined = 0;
};

/// For notes from elsewhere. Where a cell has one already, the later leads, and its comment gains
/// what only the earlier said. A note that a user has since edited here does not come back.
MergedNotes mergeNotes(const Database& database, std::span<const Note> notes);

} // namespace crosshatch
