#pragma once

#include <string>

namespace crosshatch {

class Database;

/// Copies the rows of a table that can be read, stepping over damaged pages. False if any was in
/// the way. Only a fault of the target throws.
bool salvageRows(const Database& source, const Database& target, const std::string& table);

} // namespace crosshatch
