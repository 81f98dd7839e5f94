#pragma once

#include "models/domain/note.h"

#include <span>
#include <vector>

namespace crosshatch {

class Database;

/// Sorted by key.
std::vector<Note> loadNotes(const Database& database);

// These take part in the caller's transaction.

/// A note with no text removes the one that its cell had.
void saveNotes(const Database& database, std::span<const Note> notes);
/// For notes from elsewhere: where a cell has one already, the later stays. Returns how many it
/// took.
std::size_t mergeNotes(const Database& database, std::span<const Note> notes);

} // namespace crosshatch
