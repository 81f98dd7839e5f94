#pragma once

#include "models/documents/document.h"
#include "models/review/finding.h"
#include "models/triage/note_book.h"

namespace crosshatch {

/// `limits` says what could not be looked at.
Chapter reviewChapter(const Matrix& matrix, const NoteBook& notes,
                      std::span<const Finding> findings, std::span<const std::string> limits,
                      const Selection* selection = nullptr);

/// A record for each finding and cell.
void writeReviewRecords(const Matrix& matrix, const NoteBook& notes,
                        std::span<const Finding> findings, Format format, std::ostream& out);

/// `Caused by abc1234 "Move the tests" (Ada, 2025-01-14).` Empty if there is no history.
std::string blameOf(const Finding& finding);

} // namespace crosshatch
