#pragma once

#include "models/triage/causes/cause_table.h"
#include "models/triage/gap/backend_gap.h"
#include "views/charts/chart_data.h"

namespace crosshatch {

class Intents;

// Any thread may make these. A click on a number asks `intents` for exactly its cells.

ChartData outcomeChart(const Matrix& matrix, bool withPasses, Intents& intents);
ChartData changeChart(const Matrix& matrix, Intents& intents);
ChartData gapChart(const Matrix& matrix, const BackendGap& gap, Intents& intents);
/// A line for each column of the newest runs. `outcome` is a value of `outcome:`.
ChartData trendChart(std::span<const RunInfo> runs, const std::string& outcome, Intents& intents);
ChartData ageChart(const Matrix& matrix, const CauseTable& causes, std::int64_t now,
                   Intents& intents);

} // namespace crosshatch
