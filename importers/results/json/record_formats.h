#pragma once

#include "importers/results/json/record_source.h"
#include "importers/results/report_format.h"

namespace crosshatch {

extern const ReportFormat jsonFormat;
extern const ReportFormat csvFormat;

// The kinds of record that those two may hold, each in the file of its name.
extern const RecordFormat ascendShardFormat;
extern const RecordFormat hudJobsFormat;
extern const RecordFormat hudStatusesFormat;
extern const RecordFormat testListsFormat;
extern const RecordFormat testRowsFormat;

} // namespace crosshatch
