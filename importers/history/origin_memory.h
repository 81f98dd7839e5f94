#pragma once

#include "importers/history/file_history.h"

#include <functional>

namespace crosshatch {

/// By the byte at which a site starts. Of each commit, only the id is set.
using KnownOrigins = std::map<std::uint32_t, Origin>;

/// Keeps exact origins from one run of the program to the next. A commit's id fixes all that came
/// before it, so they never go stale.
struct OriginMemory {
    std::function<KnownOrigins(const FileAt&)> recall;
    std::function<void(const FileAt&, const KnownOrigins&)> keep;
};

} // namespace crosshatch
