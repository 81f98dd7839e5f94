#pragma once

#include "models/domain/report.h"

#include <span>

namespace crosshatch {

/// The records of one top-level suite, which is one session of pytest.
struct SuiteExtent {
    std::size_t firstRecord = 0;
    /// Its `tests` attribute. Zero if it has none, or if the suite is cut off.
    std::size_t declaredTests = 0;
};

/// Tells which repeated testcases of a report by pytest are retries. `testOf` gives each record the
/// dense number of its test.
void markPytestRetries(Report& report, std::span<const std::uint32_t> testOf,
                       std::span<const SuiteExtent> suites);

} // namespace crosshatch
