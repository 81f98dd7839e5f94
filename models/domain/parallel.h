#pragma once

#include <cstddef>
#include <functional>

namespace crosshatch {

/// Calls `work` with each number below `count`, on all cores, and returns when all calls have.
/// After one throws no more are begun, and the exception of the lowest number is thrown again.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// How many shares to cut the items into, where each share has a cost of its own: one for every
/// `perShare` items, but at least one, and no more than eight or than there are cores.
std::size_t shareCountFor(std::size_t items, std::size_t perShare);

} // namespace crosshatch
