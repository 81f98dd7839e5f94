#pragma once

#include "models/patch/actions/chosen_sites.h"
#include "models/patch/actions/reach.h"
#include "models/patch/actions/unseen_cases.h"
#include "models/patch/site_removal.h"

#include <deque>

namespace crosshatch {

/// The search for the edit of one site.
struct SitePlan {
    ChosenSite chosen;
    Freeing freeing;
    /// The stored results and unseen cases that it covers, and that were not selected.
    std::vector<StoredCell> kept;
    /// Those that it covers in classes whose names are not known.
    std::optional<StoredCell> unnamedKin;
    /// Those that lose it all the same.
    std::vector<StoredCell> alsoFreed;
    /// It cannot be narrowed, so all that is left to try is to remove it.
    bool isLastTry = false;
    /// The first is being tried.
    std::deque<Draft> drafts;
};

/// Finds the cases that a site must go on covering once it has let go of the selected cells.
class KeptCases {
public:
    /// `cells` are those of all sites.
    KeptCases(PatchContext& context, const std::set<CellAddress>& cells);

    /// `reach` is that of the site as it stands.
    void addTo(SitePlan& plan, const Reach& reach);
    /// Those that were met so far and that no run holds. An edit is checked against them too.
    const std::vector<StoredCell>& unseen() const { return m_unseen; }

private:
    /// Adds the unseen cases that the site covers to `kept`. Returns those beside them.
    std::vector<CellTarget> addUnseen(SitePlan& plan, std::vector<CellTarget>& kept);
    std::optional<StoredCell> unnamedKinUnder(const Freeing& freeing);
    bool isNeededBy(const SitePlan& plan, const StoredCell& cell, Truth applies);

    PatchContext& m_context;
    const std::set<CellAddress>& m_cells;
    SeenCases m_seen;
    std::vector<StoredCell> m_unseen;
};

} // namespace crosshatch
