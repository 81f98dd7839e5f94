#pragma once

#include "models/review/revision.h"
#include "models/suite/anchor.h"
#include "models/suite/declared_site.h"

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace crosshatch {

/// The result points into the file's text.
using AnchorReader = std::function<AnchorFile(const std::string& path, std::string_view text)>;

/// The base or the head of a change: its sites, what they belong to, and the tests that they reach.
class ChangeSide {
public:
    ChangeSide(Revision& revision, const Ledger& ledger, AnchorReader readAnchors,
               std::stop_token stop);

    Revision& revision() const { return m_revision; }
    const Ledger& ledger() const { return m_ledger; }

    /// Empty for a file that this side lacks.
    const AnchorFile& anchorsIn(const std::string& path);
    /// The innermost one that holds the site, else one that is made of its text.
    Anchor anchorOf(const DeclaredSite& site);
    /// Whether the file has that test, helper, class or variable.
    bool defines(const std::string& path, const Anchor& anchor);
    /// The tests that a file defines itself.
    std::vector<TestPlace> testsIn(const std::string& path);

    /// The top-level assignments of a file that speak of skips, as plainCode(), by their names.
    std::map<std::string, std::string> aliasesIn(const std::string& path);

    /// The tests whose decorators, set-up or helpers lead to the site, sorted.
    std::vector<std::string> testsReaching(const Location& site, const Anchor& anchor);

private:
    struct ReadFile {
        std::string text;
        AnchorFile anchors;
    };

    using TestsBySite = std::map<SiteKey, std::set<std::string>>;

    const TestsBySite& testsBySiteIn(const std::string& path);
    std::vector<std::string> testFilesUsing(const std::string& path, std::string_view name);

    Revision& m_revision;
    const Ledger& m_ledger;
    AnchorReader m_readAnchors;
    std::stop_token m_stop;
    std::map<std::string, ReadFile> m_files;
    std::map<std::string, TestsBySite> m_reach;
    /// By path, the text of each file that has tests.
    std::optional<std::map<std::string, std::string>> m_testFiles;
};

/// "Class.test", or the function alone.
std::string labelOf(const TestPlace& place);

} // namespace crosshatch
