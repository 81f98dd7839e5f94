#pragma once

#include "models/documents/document.h"
#include "models/review/review.h"
#include "models/triage/note_book.h"

namespace crosshatch {

Chapter reviewChapter(const Matrix& matrix, const NoteBook& notes, const Review& review);

/// A record for each finding and cell. `filter` is what chose the cells, if anything did.
void writeReviewRecords(const Matrix& matrix, const NoteBook& notes,
                        std::span<const Finding> findings, std::string_view filter, Format format,
                        std::ostream& out);

/// `Caused by abc1234 "Move the tests" (Ada, 2025-01-14).` Empty if there is no history.
std::string blameOf(const Origin& origin, bool isLikely);

} // namespace crosshatch
