#pragma once

#include "models/triage/causes/causes.h"
#include "models/triage/causes/tracing.h"

namespace crosshatch {

/// Where the report says that the cell was skipped: at one of these.
std::vector<RecordedPlace> skipPlacesOf(const Matrix& matrix, CellAddress at);

/// As traceCell(), with those places.
Trace traceReportedCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                        const std::stop_token& stop);

/// The same with the sites that the recorder saw act on the cell.
Trace traceRecordedCell(TestIndex& index, const Matrix& matrix, CellAddress at,
                        const std::stop_token& stop);

/// Those that cannot be ruled out: in the order in which they would act, and then those that only
/// the recorder knows.
std::vector<ApplicableSite> sitesOf(const Trace& trace);

/// The recorded causes first, and then those that reading adds. Origins are left for the caller.
Explanation explainTrace(const Trace& trace, Outcome outcome, std::string_view message);

} // namespace crosshatch
