#pragma once

#include <cstdint>

namespace crosshatch {

class Database;

inline constexpr std::int64_t applicationId = 0x58484348; // "XHCH"

/// The version of the first release. No earlier one is read.
inline constexpr std::int64_t firstStoreVersion = 3;

std::int64_t currentStoreVersion();

/// In the caller's transaction. `from` is zero for a blank file.
void applyMigrations(const Database& database, std::int64_t from, std::int64_t to);

} // namespace crosshatch
