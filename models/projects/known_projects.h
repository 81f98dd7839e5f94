#pragma once

#include "models/projects/checkout.h"

#include <filesystem>
#include <optional>

namespace crosshatch {

/// Not a branch or a tag, which any repository may have.
bool isCommitId(std::string_view revision);

/// The project that new results are of.
struct ProjectChoice {
    std::string project = defaultProject;
    /// What the project learns of its repository.
    ProjectMarks marks;
    /// No project had that repository.
    bool isNewRepository = false;
    ProjectBasis basis = ProjectBasis::Found;
    /// Words that follow "since".
    std::string reason;
    /// The user gave both a name and a checkout, so other projects lose these marks.
    ProjectMarks claimed;
    /// A checkout of the project, if one is certain.
    std::optional<Checkout> checkout;
    /// It comes from a repository, and not from a likeness.
    bool isCertain = false;

    /// Whether the results must be kept out of that run.
    bool contradicts(const RunInfo& run) const;
};

/// Tells which of a store's projects a repository or a commit is of.
struct KnownProjects {
    std::vector<KnownProject> projects;
    /// Oldest first.
    std::vector<RunInfo> runs;
    /// Throws Error if the folder is no repository.
    std::function<Checkout(const std::filesystem::path&)> checkoutAt;
    std::function<RunRecords(const RunInfo&)> recordsOf;

    /// By its origin, its folder, its upstream, and last its history.
    ProjectChoice ofCheckout(const Checkout& checkout) const;
    /// For a repository that is not on this machine. A new project is called `name`, or nearly.
    ProjectChoice ofMarks(const ProjectMarks& marks, const std::string& name) const;
    /// The project that has a run of that commit, or a checkout with it. Empty if none has.
    std::string ofCommit(const std::string& revision) const;
    /// Whether the project has a whole clone here, and none of its clones has the commit.
    bool lacksCommit(const std::string& project, const std::string& revision) const;
};

} // namespace crosshatch
