#pragma once

#include "models/domain/run.h"

#include <chrono>
#include <optional>

namespace crosshatch {

/// A run goes only if every rule that is set lets it go. At least one must be set.
struct PruneRules {
    /// Of each project.
    std::optional<std::size_t> keepNewest;
    /// Since the run was first imported.
    std::optional<std::chrono::seconds> olderThan;
    bool isDryRun = false;
    /// Those that a dry run named, so that an import since then costs no run that nobody saw
    /// listed.
    std::optional<std::vector<std::string>> among;
};

/// `runs` are oldest first, and `now` is in seconds since 1970.
std::vector<RunInfo> runsToPrune(std::vector<RunInfo> runs, const PruneRules& rules,
                                 std::int64_t now);

} // namespace crosshatch
