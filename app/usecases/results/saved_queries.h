#pragma once

#include "models/triage/query/saved.h"

#include <filesystem>

namespace crosshatch {

/// Throws Error if there is no home folder.
std::filesystem::path queriesFile();

/// The built-in ones, and then the user's own, from the settings folder.
std::vector<SavedQuery> loadSavedQueries();

/// Replaces the user's query of that name. Throws Error for a bad name or query.
void saveQuery(const std::string& name, const std::string& text);
void removeSavedQuery(const std::string& name);

} // namespace crosshatch
