#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// Adds the targets' dtypes to one of the sites that is for just their test and device, and has
/// their effect. False if there is none.
bool joinEntry(const SkipSites& sites, Silencing& silencing, const StyleContext& context);

} // namespace crosshatch
