#pragma once

#include "models/suite/list_rules.h"

namespace crosshatch {

/// Finds the entries that name a test, each list by its own rules.
class ListMatcher {
public:
    /// `lists` must outlive it.
    explicit ListMatcher(const SkipLists& lists);

    /// In the order in which they would act.
    std::vector<ApplicableSite> sitesFor(const ListedTest& test) const;

private:
    struct Candidate {
        const SkipSite* site = nullptr;
        std::function<bool(const ListedTest&)> names;
        bool actsFirst = false;
    };

    std::unordered_map<std::string, std::vector<Candidate>> m_candidatesByKey;
};

} // namespace crosshatch
