#pragma once

#include "models/patch/style.h"

namespace crosshatch {

/// Writes a guard of the test as it was `before` onto the test as it is `now`, in place of what
/// has become of it if there is such a site. Nothing for a guard that is no decorator, mark or
/// call.
std::optional<Draft> restorationOf(const SkipSite& guard, const GeneratedTest& before,
                                   const GeneratedTest& now, const SkipSite* weakened,
                                   SyntaxTrees& syntax);

} // namespace crosshatch
