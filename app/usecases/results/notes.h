#pragma once

#include "models/triage/note_book.h"

#include <filesystem>

namespace crosshatch {

class Database;

/// The notes of the head's project on a matrix's cells, with those made before their tests moved.
NoteBook loadNoteBook(const std::filesystem::path& storeFile, const Matrix& matrix,
                      const std::stop_token& stop = {});

/// Undoes or redoes an edit, in the project that the run is in now. It passes over each note that
/// no longer says what `expected` has at the same index, since someone has changed it meanwhile.
void replaceNotes(const std::filesystem::path& storeFile, const RunInfo& run,
                  std::span<const Note> expected, std::span<const Note> wanted,
                  const std::stop_token& stop = {});

/// Saves all or none, and waits for other writers until it is stopped. Returns what it saved, and
/// what stood there before.
NoteEdits changeNotes(const std::filesystem::path& storeFile, const Matrix& matrix,
                      std::span<const CellAddress> cells, const NoteChange& change,
                      const std::stop_token& stop = {});

/// A note follows a test that moved by way of the runs from before the move. These are copies under
/// the names that such tests have in `runs`, for when those are parted from the others. The runs
/// are of one project and oldest first. Only what is committed is read.
std::vector<Note> notesUnderNewNames(const std::filesystem::path& storeFile,
                                     std::span<const RunInfo> runs, const std::stop_token& stop);

/// In the caller's transaction, before these runs are removed: saves such copies for the rest.
void keepNotesWithout(const Database& database, std::span<const RunInfo> all,
                      std::span<const RunInfo> doomed, const std::stop_token& stop);

} // namespace crosshatch
