#pragma once

#include "importers/history/file_history.h"

namespace crosshatch {

/// What the commit of an origin, or the working tree, did to the site's file, as a unified diff.
/// Of a long one, only the part around the site. Throws Error if this clone cannot tell.
std::string introducingDiff(FileHistory& history, const Origin& origin);

} // namespace crosshatch
