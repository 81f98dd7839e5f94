#pragma once

#include "models/domain/error.h"

#include <filesystem>
#include <vector>

namespace crosshatch {

struct Rescued {
    std::vector<std::string> runs;
    std::size_t notes = 0;
    /// What is known or feared to be lost.
    std::vector<Diagnostic> losses;
};

/// Makes a sound store of what can be read in a damaged one, which it leaves as it is. A run is
/// taken with all of its results or not at all. Throws if nothing can be saved.
Rescued rescueInto(const std::filesystem::path& damaged, const std::filesystem::path& target,
                   const std::stop_token& stop);

} // namespace crosshatch
