#pragma once

#include "models/domain/report.h"

namespace crosshatch {

/// Tells which failing rows of one job were tried again. Rows name neither their process nor their
/// environment, and a job may run a file once for each of several backends.
void markRetriedRows(Report& report);

} // namespace crosshatch
