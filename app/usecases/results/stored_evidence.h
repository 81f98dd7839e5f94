#pragma once

#include "models/trial/evidence.h"

#include <filesystem>

namespace crosshatch {

/// Of all projects, since a site's file and code tell whose it is. It creates no store. A store
/// that cannot be read gives no evidence, and a warning.
SiteEvidence loadSiteEvidence(const std::filesystem::path& storeFile,
                              std::vector<Diagnostic>& warnings);

} // namespace crosshatch
