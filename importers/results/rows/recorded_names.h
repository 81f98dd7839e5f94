#pragma once

#include "models/domain/report.h"

namespace crosshatch {

/// Files what the recorder said of each record, and where it was skipped, under the test's reported
/// names. Null if the report has neither.
std::shared_ptr<const Recording> recordingOf(const Report& report);

} // namespace crosshatch
