#pragma once

#include "models/documents/table.h"
#include "models/review/site_change.h"

#include <iosfwd>

namespace crosshatch {

/// CSV and JSON Lines have a record for each change, and leave its limits to the caller.
void writeRevisionReview(const RevisionReview& review, Format format, std::ostream& out);

} // namespace crosshatch
