#pragma once

namespace crosshatch {

class Database;

/// Creates the tables, or migrates them to this version. Refuses, untouched, a file that is no
/// store or comes from a newer version.
void prepareSchema(const Database& database);

} // namespace crosshatch
