#pragma once

#include "importers/dialects/googletest/reading/cpp_project.h"
#include "models/domain/skip_site.h"

#include <set>

namespace crosshatch::googletest {

/// Finds the skips that the tests of one file may reach.
class ReachableSkips {
public:
    /// `visible` starts with that file.
    explicit ReachableSkips(CppProject::Units visible);

    /// Those of its body, of its fixture's set-up and of the functions that these call.
    SkipSites of(const Definition& test);

private:
    using Seen = std::set<std::string_view>;

    void addSetUp(std::string_view fixture, std::string_view method, Seen& seen, SkipSites& sites);
    void addBody(const CppOutline& outline, const Definition& body, SkipSites& sites) const;

    CppProject::Units m_visible;
    /// By the name of the function that holds them.
    std::multimap<std::string_view, SkipSite> m_ofHelpers;
    std::map<std::string_view, SkipSites> m_ofFixtures;
};

} // namespace crosshatch::googletest
