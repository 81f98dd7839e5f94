#pragma once

#include "models/domain/source_file.h"

namespace crosshatch {

/// Tells a site from the others of its file, also in a later revision in which its lines have
/// moved. It changes with the site's code, and with the test, class or entry that it belongs to.
/// Stores hold it, so it is never computed in another way.
std::string siteFingerprint(const Location& site);

} // namespace crosshatch
