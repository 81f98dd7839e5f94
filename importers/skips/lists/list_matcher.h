#pragma once

#include "models/domain/generated_test.h"
#include "models/domain/skip_list.h"

#include <functional>

namespace crosshatch {

/// A test as lists know it: by its reported names, and by its `def` if that was found.
struct ListedTest {
    std::string_view file;
    std::string_view className;
    std::string_view name;
    const Facts& facts;
    const GeneratedTest* generated = nullptr;
};

/// Finds the entries that name a test, each list by its own rules.
class ListMatcher {
public:
    /// `lists` must outlive it.
    explicit ListMatcher(const SkipLists& lists);

    /// In the order in which they would act.
    std::vector<ApplicableSite> sitesFor(const ListedTest& test) const;

private:
    struct Candidate {
        const SkipList* list = nullptr;
        const ListEntry* entry = nullptr;
        /// For a name that is a regular expression.
        std::function<bool(const std::string&)> pattern;
    };

    /// By the name of a test, by "op " and an operator, or by "in " and a class or a file's stem.
    /// The empty key has those that must be tried on every test.
    std::unordered_map<std::string, std::vector<Candidate>> m_candidates;
};

} // namespace crosshatch
