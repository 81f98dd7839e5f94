#pragma once

#include "importers/history/repository.h"
#include "models/store/project_table.h"

#include <stop_token>

namespace crosshatch {

class Store;

/// Not a branch or a tag, which any repository may have.
bool isCommitId(std::string_view revision);

/// A repository as a store knows it, or is about to.
struct Recognized {
    std::string project;
    bool isNew = false;
    /// What the project may learn of it.
    ProjectMarks marks;
};

/// Tells which of a store's projects a repository or a commit is of.
class KnownProjects {
public:
    KnownProjects(const Store& store, std::stop_token stop);

    /// By its origin, its folder, its upstream, and last its history.
    Recognized ofCheckout(const Repository& repository) const;
    /// For a repository that is not on this machine. A new project is called `name`, or nearly.
    Recognized ofMarks(const ProjectMarks& marks, const std::string& name) const;
    /// The project that has a run of that commit, or a checkout with it. Empty if none has.
    std::string ofCommit(const std::string& revision) const;
    /// Whether the project has a whole clone here, and none of its clones has the commit.
    bool lacksCommit(const std::string& project, const std::string& revision) const;

    const std::vector<RunInfo>& runs() const { return m_runs; }

private:
    const KnownProject* withAddress(const std::string& address) const;
    const KnownProject* withFolderOf(const Repository& repository) const;
    std::string ofHistory(const std::vector<std::string>& commits) const;
    std::string nameForNew(const std::string& wanted) const;

    std::vector<KnownProject> m_projects;
    std::vector<RunInfo> m_runs;
    std::stop_token m_stop;
};

} // namespace crosshatch
