#pragma once

#include "importers/results/report_format.h"

namespace crosshatch {

/// The *.report.xml that PyTorch appends to as tests finish, so that it outlives a crash.
extern const ReportFormat attemptReportFormat;

} // namespace crosshatch
