#pragma once

#include "models/review/revision.h"
#include "models/suite/commit_history.h"

#include <functional>

namespace crosshatch {

/// The commits from a base to a head, and what became of tests in them.
class ChangeHistory {
public:
    /// Commits are ids, and an empty `head` stands for the working tree. `headTrees` are the head's
    /// sources; those after the first serve every revision.
    ChangeHistory(std::unique_ptr<CommitHistory> repository, const std::string& base,
                  const std::string& head, SourceTrees headTrees, std::stop_token stop);

    Revision& base() { return *m_base; }
    Revision& head() { return *m_head; }
    /// The head is an older commit of the base's own history.
    bool goesBack() const
    {
        return m_commits.empty() && !m_headCommit.empty() && m_headCommit != m_baseCommit;
    }
    bool contains(const std::string& commit) const { return m_commits.contains(commit); }

    /// Where a test of the base is at the head, if one place has gained a function of its name.
    std::optional<TestPlace> successorOf(const TestPlace& place);

    using Claim = std::function<bool(const GeneratedTest&, Revision&)>;

    /// The commit since which the claim has held of a test without a break, through its moves. No
    /// claim holds where there is no such test. NoHistory unless that commit is one of the change.
    /// `places` are the test's at the head, and then any that it is known to have had.
    Origin since(std::vector<TestPlace> places, const Claim& holds);

    /// The commit that edited the test's body or the helpers it uses, if only one did.
    Origin soleEditOf(const std::vector<TestPlace>& places);

    /// The files that differ between the base and the head.
    std::set<std::string> changedFiles();
    /// The commit that wrote a site of the head as it is now, or took one of the base out.
    Origin additionOf(const Location& site) { return originOfEdit({site, *m_head, true}); }
    Origin removalOf(const Location& site) { return originOfEdit({site, *m_base, false}); }
    /// For a site of the base: whether its file has lost some code that reads as it does.
    bool hasFewerCopiesOf(const Location& site);

private:
    struct SoughtEdit {
        const Location& site;
        Revision& holder;
        bool adds = false;
    };

    // Down to originOfEdit(), an empty commit stands for the working tree.
    /// Newest first.
    const std::vector<std::string>& editorsOf(const std::string& path);
    std::string parentOf(const std::string& commit) const;
    std::size_t copiesOf(const std::string& code, const std::string& path,
                         const std::string& commit);
    /// The suspects that made such an edit in that file. Fewer than `fewestToSift` are not read.
    std::vector<std::string> thoseThatEdited(const SoughtEdit& edit, const std::string& path,
                                             std::vector<std::string> suspects,
                                             std::size_t fewestToSift);
    /// If the commit only moved the site between files: the one that made the edit in the other.
    std::optional<std::string> editBeyondMove(const SoughtEdit& edit, const std::string& commit);
    Origin originOfEdit(const SoughtEdit& edit);

    std::shared_ptr<Revision> revisionAt(const std::string& commit);
    /// An empty `after` stands for the working tree.
    const std::vector<std::string>& changedPaths(const std::string& before,
                                                 const std::string& after);
    std::optional<GeneratedTest> follow(std::vector<TestPlace>& places, Revision& earlier,
                                        const Revision& later,
                                        const std::vector<std::string>& changed);

    std::unique_ptr<CommitHistory> m_repository;
    std::string m_baseCommit;
    std::string m_headCommit;
    SourceTrees m_trees;
    std::stop_token m_stop;
    std::set<std::string> m_commits;
    std::vector<std::string> m_newestFirst;
    std::optional<std::map<std::string, std::vector<std::string>>> m_editors;
    /// By commit and path, as plainCode() gives them. Nothing for a file that is not there.
    std::map<std::pair<std::string, std::string>, std::optional<std::string>> m_plainFiles;
    std::map<std::string, std::shared_ptr<Revision>> m_revisions;
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> m_changedPaths;
    std::shared_ptr<Revision> m_head;
    std::shared_ptr<Revision> m_base;
};

} // namespace crosshatch
