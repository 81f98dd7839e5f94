#pragma once

#include "models/patch/actions/patch_context.h"

namespace crosshatch {

/// A site that `unskip` or `sync` is to act on.
struct ChosenSite {
    SkipSite site;
    /// The cells that it is to stop covering.
    std::set<CellAddress> cells;
    /// It was named itself, and goes whatever it covers.
    bool goesWhole = false;
    /// As whyShared() says it. Then it may only be narrowed by the names of its cells.
    std::string sharing;
};

/// Equal for two entries that differ only in layout, or in the value of one JSON key.
std::string duplicateKey(const SkipSite& site);

/// The order's own sites, and those behind its cells with their duplicates. Warns of the rest.
std::map<SiteKey, ChosenSite> chooseSites(PatchContext& context);

/// Why a site may not be removed: it lies in a hook, a fixture, a helper or a set-up method that
/// serves other tests than those of its cells. Empty if it may be.
std::string whyShared(PatchContext& context, const ChosenSite& chosen);
/// Whether such a site could still spare its cells by their names.
bool maySpareByName(PatchContext& context, const ChosenSite& chosen);
void leaveOutShared(PatchContext& context, const ChosenSite& chosen);

} // namespace crosshatch
