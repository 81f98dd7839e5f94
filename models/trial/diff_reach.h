#pragma once

#include "models/triage/causes/suite_sources.h"
#include "models/trial/applied_diff.h"

#include <map>

namespace crosshatch {

/// What a diff does to a cell, as far as reading tells.
struct CellEdit {
    /// The results that the sites which it adds would give.
    std::vector<Outcome> silencedAs;
    /// One of those sites surely applies.
    bool isSurelySilenced = false;
    bool losesSite = false;
    /// Code changes that the test may run.
    bool changesCode = false;
};

struct DiffReach {
    /// The cells with a result that the diff could change.
    std::map<CellAddress, CellEdit> cells;
    /// It adds code that speaks of skips and was not read as a site.
    bool maySkipUnread = false;
    std::vector<Diagnostic> warnings;
};

/// Reads the tests of the wanted columns with and without the edits.
DiffReach reachOfDiff(const Matrix& matrix, const std::vector<bool>& wantedColumns,
                      SuiteSources& sources, std::span<const AppliedFile> files,
                      const std::stop_token& stop);

} // namespace crosshatch
