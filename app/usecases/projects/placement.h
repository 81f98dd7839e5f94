#pragma once

#include "app/usecases/exports/export_format.h"
#include "app/usecases/results/import_request.h"
#include "importers/history/repository.h"
#include "models/store/project_table.h"

namespace crosshatch {

class Store;

/// The project that new results are of.
struct ProjectChoice {
    std::string project = defaultProject;
    ProjectBasis basis = ProjectBasis::Unknown;
    /// Words that follow "since".
    std::string reason;
    /// What the project learns of its repository.
    ProjectMarks marks;
    /// The user gave both a name and a checkout, so other projects lose these marks.
    ProjectMarks claimed;
    /// A checkout of the project, if one is certain.
    std::optional<Repository> checkout;
    /// It comes from a repository, and not from a likeness.
    bool isCertain = false;

    /// Whether the results must be kept out of that run.
    bool contradicts(const RunInfo& run) const;
};

/// Results that are being imported.
struct NewResults {
    const ImportRequest& request;
    const std::string& commit;
    /// In the store's catalog.
    const RunRecords& records;
    /// Null unless they come from an export.
    const ExportedRun* exported = nullptr;
};

/// Changes nothing. docs/projects.md has the rules. Throws Error for a bad name or repository.
ProjectChoice placeResults(const Store& store, const NewResults& arrival,
                           const std::stop_token& stop);

} // namespace crosshatch
