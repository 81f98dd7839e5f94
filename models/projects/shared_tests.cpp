#include "models/projects/shared_tests.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// By TestId.
std::vector<bool> testsRunIn(const RunRecords& run)
{
    std::vector<bool> tests;
    for (const auto& [column, attempts] : run.columns) {
        for (const Attempt& attempt : attempts) {
            if (raw(attempt.test) >= tests.size())
                tests.resize(raw(attempt.test) + std::size_t{1});
            tests[raw(attempt.test)] = true;
        }
    }
    return tests;
}

} // namespace

SharedTests testsSharedBy(const RunRecords& one, const RunRecords& other)
{
    const auto left = testsRunIn(one);
    const auto right = testsRunIn(other);
    std::size_t shared = 0;
    for (std::size_t test = 0; test < std::min(left.size(), right.size()); ++test)
        shared += left[test] && right[test] ? 1 : 0;
    const auto inLeft = static_cast<std::size_t>(std::count(left.begin(), left.end(), true));
    const auto inRight = static_cast<std::size_t>(std::count(right.begin(), right.end(), true));
    return {shared, std::min(inLeft, inRight), std::max(inLeft, inRight)};
}

} // namespace crosshatch
