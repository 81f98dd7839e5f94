#pragma once

#include "models/domain/run.h"

namespace crosshatch {

/// How far two runs of one store ran the same tests, on whichever devices.
struct SharedTests {
    std::size_t shared = 0;
    std::size_t ofSmaller = 0;
    std::size_t ofLarger = 0;

    /// Too many to be chance: unrelated projects share a `test_version`, but not dozens of tests.
    bool showOneSuite() const { return shared >= 20 && 2 * shared > ofSmaller; }
    bool areHalfOfBoth() const { return shared > 0 && 2 * shared >= ofLarger; }
};

SharedTests testsSharedBy(const RunRecords& one, const RunRecords& other);

} // namespace crosshatch
