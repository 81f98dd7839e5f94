#pragma once

#include "models/documents/document.h"
#include "models/triage/note_book.h"

namespace crosshatch {

// `changed` holds the cells to show, in the matrix's order.

Chapter diffChapter(const Matrix& matrix, const NoteBook& notes,
                    std::span<const CellAddress> changed);

/// A line for every cell, as a table, CSV or JSON Lines.
void writeDiffLines(const Matrix& matrix, const NoteBook& notes,
                    std::span<const CellAddress> changed, Format format, std::ostream& out);

} // namespace crosshatch
