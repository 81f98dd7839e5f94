#pragma once

#include "importers/skips/lists/list_matcher.h"
#include "models/domain/error.h"
#include "models/domain/source_tree.h"
#include "models/domain/test_identity.h"
#include "models/domain/test_source.h"

namespace crosshatch {

struct ClassLookup {
    std::shared_ptr<const TestClass> testClass;
    /// If it is null: why.
    std::string failure;
};

/// Finds the source of reported tests. It reads each file once, and only those it needs.
class TestIndex {
public:
    /// The first tree is the repository; the others only add to it.
    explicit TestIndex(std::vector<std::shared_ptr<const SourceTree>> trees);
    ~TestIndex();

    const ClassLookup& find(const Spelling& spelling, const std::stop_token& stop);
    /// The file behind a reported path, or null.
    std::shared_ptr<const SourceFile> findFile(const std::string& reportedFile);

    /// The lists and tables of all trees, which are looked for when they are first needed.
    const SkipLists& lists(const std::stop_token& stop);
    std::vector<ApplicableSite> listedSites(const ListedTest& test, const std::stop_token& stop);

    /// The skips anywhere in a file that could have given that reason.
    std::vector<SkipSite> sitesThatSay(std::string_view message, const std::string& reportedFile,
                                       const std::stop_token& stop);
    const std::vector<Diagnostic>& warnings() const;

private:
    class Reader;
    std::unique_ptr<Reader> m_reader;
};

} // namespace crosshatch
