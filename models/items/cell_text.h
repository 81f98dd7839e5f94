#pragma once

#include "models/triage/outline/row_outline.h"

#include <QString>

namespace crosshatch {

/// "fail", or in a comparison "regression: pass → fail".
QString outcomeSummary(const Matrix& matrix, CellAddress at);

/// "3 fail, 120 pass", the most severe first.
QString countsSummary(const OutcomeCounts& counts);
OutcomeCounts countsOf(const Tally& tally);
std::size_t resultsIn(const OutcomeCounts& counts);
std::size_t redResultsIn(const OutcomeCounts& counts);
/// How many have its worst outcome. Failures and errors count together.
std::size_t worstResultsIn(const Tally& tally);

/// Its outcome, duration, report and job, and what the recorder said: a line each.
QString attemptCaption(const AttemptDetail& attempt);

/// Each attempt with its duration, report, message and traceback.
QString attemptsText(const std::vector<AttemptDetail>& attempts);
/// "file::Class", less the parts that are empty.
QString placeOfTests(const TestGroup& group);

/// A line for each of the first few hundred cells.
QString cellLines(const Matrix& matrix, std::span<const CellAddress> cells);

/// "950", "12k", "1.2M".
QString shortNumber(std::size_t count);

} // namespace crosshatch
