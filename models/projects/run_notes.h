#pragma once

#include "models/domain/note.h"
#include "models/triage/matrix.h"

#include <span>

namespace crosshatch {

/// Those whose very cell the run has, in the order given.
std::vector<Note> notesOnCells(std::span<const Note> notes, const RunRecords& run,
                               const TestCatalog& catalog);

/// Those whose test the matrix lacks, though it has one of that name in another place.
std::vector<Note> notesOfMissingTests(const Matrix& matrix, std::vector<Note> notes);

/// A cell's row can change with its column, so notes follow a corrected column by the names that
/// were reported.
using NotesByReportedName = std::map<std::string, Note>;

NotesByReportedName notesInColumn(std::span<const Note> sortedNotes, const RunRecords& run,
                                  const std::string& column, const TestCatalog& catalog);
/// The notes, each under the key that its test has in that column.
std::vector<Note> notesCarriedTo(NotesByReportedName notes, const RunRecords& run,
                                 const std::string& column, const TestCatalog& catalog);

} // namespace crosshatch
