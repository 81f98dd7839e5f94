#pragma once

#include "models/documents/document.h"
#include "models/review/verdict.h"
#include "models/triage/note_book.h"

namespace crosshatch {

// `changed` holds the cells to show, in the matrix's order. `verdict` is of those cells, and
// `filter` is what chose them, if anything did.

Chapter diffChapter(const Matrix& matrix, const NoteBook& notes,
                    std::span<const CellAddress> changed, const ChangeVerdict& verdict);

/// A line for every cell, as a table, CSV or JSON Lines.
void writeDiffLines(const Matrix& matrix, const NoteBook& notes,
                    std::span<const CellAddress> changed, const ChangeVerdict& verdict,
                    std::string_view filter, Format format, std::ostream& out);

} // namespace crosshatch
