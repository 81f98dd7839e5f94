#pragma once

#include "models/domain/generated_test.h"
#include "models/triage/causes/suite_sources.h"

namespace crosshatch {

/// A condition that kept a test from running at the base, and that the head's test lacks.
struct LostGuard {
    /// In the base's sources: a decorator, a class's decorator, a mark, or a call that skips.
    SkipSite guard;
    GeneratedTest before;
    GeneratedTest now;
    /// The head's form of the guard, if it was edited and not removed.
    std::optional<SkipSite> weakened;
    /// Red at the head.
    std::vector<CellAddress> cells;
    /// A cell that the guard skipped. It is of another row if the diff could not pair the test.
    CellAddress skipped;
};

/// One for each guard and `def`. Cells whose skip the sources do not explain go to `unexplained`.
std::vector<LostGuard> findLostGuards(const Matrix& comparison, SuiteSources& base,
                                      SuiteSources& head, const std::stop_token& stop,
                                      std::vector<CellAddress>& unexplained);

} // namespace crosshatch
