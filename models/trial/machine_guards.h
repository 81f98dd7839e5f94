#pragma once

#include "models/domain/source_file.h"

namespace crosshatch {

/// Whether a site skips for what the machine lacks or was not asked to do, such as a second GPU, a
/// library or slow tests. A pass without such a site would not show that it is stale.
bool guardsAgainstMachine(const Location& site, std::string_view message);

} // namespace crosshatch
