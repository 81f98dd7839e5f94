#pragma once

#include "models/store/migrations.h"

namespace crosshatch {

/// Zero for a blank file. Refuses, untouched, one that is no store or comes from a newer version.
std::int64_t storeVersionOf(const Database& database);

/// Creates the tables, or backs the store up and migrates it to the current version.
void prepareSchema(const Database& database);

/// With no backup: for a new file that is yet to be filled, or a copy.
void migrateCopy(const Database& database, std::int64_t version);

} // namespace crosshatch
