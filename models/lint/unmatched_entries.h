#pragma once

#include "models/lint/lint_sites.h"

namespace crosshatch {

/// The entries that name a test or an operator which the sources do not have. The runs only say
/// which classes to read: that a run lacks a test proves nothing, since it may be partial.
void addUnmatchedEntries(SuiteSources& sources, const Ledger& ledger,
                         std::span<const MatrixPtr> runs, LintFindings& findings,
                         const std::stop_token& stop);

} // namespace crosshatch
