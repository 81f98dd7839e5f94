#pragma once

#include <string>
#include <string_view>
#include <vector>

// Keys for entries that match any name which holds them, so that a long list costs each test
// little.

namespace crosshatch {

/// A key of every name that holds `part`, in any letter case. Empty unless it starts with "test".
std::string keyOfPart(std::string_view part);

/// Adds those that `name` has, and that are not there yet.
void addKeysOfParts(std::string_view name, std::vector<std::string>& keys);

} // namespace crosshatch
