#pragma once

#include "models/domain/attempt.h"

namespace crosshatch {

/// Sets `superseded` on each failure that another report of its job shows to have been tried
/// again. A later pass alone is no such evidence: it may come from another environment. Takes all
/// attempts of one column, sorted by test.
void markRetriesInOtherReports(std::span<Attempt> column, std::span<const ReportInfo> reports);

} // namespace crosshatch
