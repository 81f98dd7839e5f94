#pragma once

#include "models/documents/document.h"
#include "models/triage/note_book.h"

namespace crosshatch {

inline constexpr std::size_t longestListedMessage = 160;

/// A row for each cell: its test, outcomes, message and note. Cells with a note come first, so
/// that no format cuts them off.
Grid cellGrid(const Matrix& matrix, const NoteBook& notes, std::span<const CellAddress> cells);

/// Adds such a grid of the cells that have a note, or of all. Nothing if that is none.
void addNotedCells(const Matrix& matrix, const NoteBook& notes, std::span<const CellAddress> cells,
                   bool listsAll, Section& section);

/// What the sources of the head's columns cannot tell, as paragraphs.
void addCaveats(const Matrix& matrix, Section& section);

/// The sentence by which a report owns up to its filter.
std::string filterNotice(std::string_view filter);

/// "head (abc1234)", or the name alone for a run with no commit of another name.
std::string runLabel(const RunInfo& run);

} // namespace crosshatch
