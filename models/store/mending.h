#pragma once

#include "models/store/verification.h"

namespace crosshatch {

// For the copy that a rescue makes, in the caller's transaction.

/// Cuts the names off at the first that is lost. Ids count up, so older runs may need no more.
TestCatalog mendCatalog(const Store& store);

/// Returns how many were lost.
std::size_t mendTracebacks(const Database& database, RunId run,
                           std::span<const LostTracebacks> losses);

} // namespace crosshatch
