#pragma once

#include "models/projects/known_projects.h"
#include "models/projects/shared_tests.h"

namespace crosshatch {

/// Results that are being imported, and all that may tell of their project.
struct NewResults {
    /// In the store's catalog.
    const RunRecords& records;
    std::string commit;
    /// What the user gave.
    std::string project;
    std::filesystem::path repository;
    /// "owner/name" of the repository that a service gave them for.
    std::string hostedAs;
    /// What their export says.
    KnownProject exported{defaultProject};
    /// The checkouts that hold them and the current folder. Nobody named these, so they may have
    /// nothing to do with the results.
    std::filesystem::path aroundResults;
    std::filesystem::path aroundCurrent;
};

/// docs/projects.md has the rules. Throws Error for a bad name or repository.
ProjectChoice placeResults(const KnownProjects& known, const NewResults& results);

/// Throws an Error that says what to do, if results that are added to the run are of another
/// project.
void requireSameProject(const ProjectChoice& placement, const RunInfo& run);

bool awaitsProject(const RunInfo& run);

/// Whether an earlier run that awaits its project is of the one that results of `commit` went to.
/// Without `compareTests`, a likeness does not count.
bool joinsProject(const RunInfo& earlier, const ProjectChoice& placement, const std::string& commit,
                  const std::function<SharedTests()>& compareTests);

} // namespace crosshatch
