#pragma once

#include "models/review/change_history.h"
#include "models/review/change_side.h"
#include "models/review/site_change.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace crosshatch {

/// Two revisions whose sites are being compared.
struct SiteComparison {
    ChangeSide& base;
    ChangeSide& head;
    ChangeHistory& history;
    std::stop_token stop;
};

/// What became of the sites, with the tests that each reaches and the commit behind it.
std::vector<SiteChange> compareSites(const SiteComparison& sides);

// Its steps.

/// One site on both sides, or on one.
struct SitePair {
    const DeclaredSite* before = nullptr;
    const DeclaredSite* after = nullptr;
    SiteChange::Kind kind = SiteChange::Kind::Edited;
};

/// Leaves out the sites that do what they did, wherever they now stand.
std::vector<SitePair> pairSites(const SiteComparison& sides, const std::set<std::string>& changed);

/// By the place at the base, that at the head.
using TestMoves = std::map<TestPlace, TestPlace>;

TestMoves findTestMoves(const SiteComparison& sides, const std::set<std::string>& changed);
/// The guards that moved tests left behind, and those of their new classes that they came under.
std::vector<SiteChange> guardChangesOfMoves(const SiteComparison& sides, const TestMoves& moves);

} // namespace crosshatch
