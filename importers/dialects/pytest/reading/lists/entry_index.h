#pragma once

#include "models/suite/list_rules.h"

#include <unordered_map>

namespace crosshatch {

/// Finds the entries of lists that name a test. The lists must outlive it.
class EntryIndex {
public:
    explicit EntryIndex(const SkipLists& lists);

    /// In the order in which they would act.
    std::vector<ApplicableSite> sitesNaming(const ListedTest& test) const;

private:
    struct Candidate {
        const SkipSite* site = nullptr;
        std::function<bool(const ListedTest&)> names;
        bool actsFirst = false;
    };

    /// By the key that their lists' rules give them.
    std::unordered_map<std::string, std::vector<Candidate>> m_byKey;
};

} // namespace crosshatch
