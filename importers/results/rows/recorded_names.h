#pragma once

#include "models/domain/report.h"

namespace crosshatch {

/// Files what the recorder said of each record under the test's reported names. Null if it did not
/// run.
std::shared_ptr<const Recording> recordingOf(const Report& report);

} // namespace crosshatch
