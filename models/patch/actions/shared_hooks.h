#pragma once

#include "models/patch/actions/chosen_sites.h"

namespace crosshatch {

/// Why a site is no edit's to touch: it lies in a hook, a fixture, a helper or a set-up method that
/// serves other tests than those of its cells. Empty if it may be edited.
std::string whyShared(PatchBench& bench, const ChosenSite& chosen);

} // namespace crosshatch
