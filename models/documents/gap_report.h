#pragma once

#include "models/documents/document.h"
#include "models/triage/gap/backend_gap.h"
#include "models/triage/note_book.h"

namespace crosshatch {

/// A sentence on the tests that the gap leaves out.
std::string describeFilesNotRun(const Matrix& matrix, const ColumnGap& gap);

Chapter gapChapter(const Matrix& matrix, const NoteBook& notes, const BackendGap& gap,
                   std::span<const GapAxis> axes, bool listsCells);

/// A record for each column as a whole, and for each of its parts along the axes.
void writeGapRecords(const Matrix& matrix, const NoteBook& notes, const BackendGap& gap,
                     std::span<const GapAxis> axes, std::string_view filter, Format format,
                     std::ostream& out);

/// A record for each cell in the gap.
void writeGapCells(const Matrix& matrix, const NoteBook& notes, const BackendGap& gap,
                   const NameFacets& facets, std::string_view filter, Format format,
                   std::ostream& out);

} // namespace crosshatch
