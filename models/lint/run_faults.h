#pragma once

#include "models/lint/lint_sites.h"

namespace crosshatch {

/// The sites that results show to be stale, shadowed or too broad.
void addRunFaults(SuiteSources& sources, const Ledger& ledger, std::span<const MatrixPtr> runs,
                  LintFindings& findings, const std::stop_token& stop);

} // namespace crosshatch
