#pragma once

#include "models/domain/run.h"

namespace crosshatch {

class Database;

/// What a project's repository is known by.
struct ProjectMarks {
    /// "host/owner/name" in lower case. The host is empty where a service named only the rest.
    std::vector<std::string> addresses;
    /// The oldest commits of its clones.
    std::vector<std::string> commits;
    /// The git folders of its checkouts on this machine.
    std::vector<std::string> folders;

    bool empty() const { return addresses.empty() && commits.empty() && folders.empty(); }
};

struct KnownProject {
    std::string name;
    ProjectMarks marks;
};

/// All that have marks, runs or notes. Of two that share a mark, the first to have one is first.
std::vector<KnownProject> loadProjects(const Database& database);

// These take part in the caller's transaction.

/// Returns whether any was new.
bool addProjectMarks(const Database& database, const std::string& project,
                     const ProjectMarks& marks);
/// From whichever projects have them.
void removeProjectMarks(const Database& database, const ProjectMarks& marks);
/// Leaves its notes where they are.
void setRunProject(const Database& database, RunId run, const std::string& project,
                   ProjectBasis basis);
void moveProjectMarks(const Database& database, const std::string& from, const std::string& to);

} // namespace crosshatch
