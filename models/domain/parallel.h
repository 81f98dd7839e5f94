#pragma once

#include <cstddef>
#include <functional>

namespace crosshatch {

/// Calls `work` with each number below `count`, on all cores, and returns when all calls have.
/// After one throws no more are begun, and the exception of the lowest number is thrown again.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace crosshatch
