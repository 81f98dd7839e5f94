#pragma once

#include <cstdint>

namespace crosshatch {

/// The project of the runs and notes of which no other is known.
inline constexpr const char* defaultProject = "default";

/// How a run came to be in its project. Stores hold these numbers.
enum class ProjectBasis : std::uint8_t {
    /// It was stored before stores had projects.
    Upgraded = 0,
    /// Nothing told of its project.
    Unknown = 1,
    Found = 2,
    /// By the user, whom no later import overrules.
    Named = 3,
};

} // namespace crosshatch
