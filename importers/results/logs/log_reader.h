#pragma once

#include "importers/results/report_format.h"

namespace crosshatch {

extern const ReportFormat logFormat;

} // namespace crosshatch
