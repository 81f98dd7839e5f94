#pragma once

#include "models/triage/note_book.h"

#include <filesystem>
#include <functional>

namespace crosshatch {

/// The stored notes on a matrix's cells, with those made before their tests moved.
NoteBook loadNoteBook(const std::filesystem::path& storeFile, const Matrix& matrix,
                      const std::stop_token& stop = {});

/// Saves all or none. It waits for other writers until it is stopped.
void storeNotes(const std::filesystem::path& storeFile, std::span<const Note> notes,
                const std::stop_token& stop = {});

/// Returns what it saved, and what stood there before.
NoteEdits changeNotes(const std::filesystem::path& storeFile, const Matrix& matrix,
                      std::span<const CellAddress> cells, const NoteChange& change,
                      const std::stop_token& stop = {});

/// Seconds since 1970.
std::int64_t secondsNow();

} // namespace crosshatch
