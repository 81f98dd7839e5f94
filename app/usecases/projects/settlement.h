#pragma once

#include "importers/exports/export_format.h"
#include "models/documents/import_summary.h"
#include "models/projects/placement.h"

namespace crosshatch {

class Store;

/// Puts an imported run in its project, in the importer's transaction.
class Settlement {
public:
    /// All must outlive it.
    Settlement(const Store& store, const TestCatalog& catalog, const std::stop_token& stop)
        : m_store(store), m_catalog(catalog), m_stop(stop)
    {
    }

    /// Changes nothing. It looks for the checkouts around `firstPath` and the current folder.
    ProjectChoice place(NewResults results, const std::filesystem::path& firstPath) const;
    /// For the saved run that the summary names, which has these records. One that the store had
    /// before stays in its project, unless that was not known or the user names another.
    void settle(const ProjectChoice& placement, bool isNewRun, const RunRecords& records,
                ImportSummary& summary);
    /// Gives the project of a settled run the notes that came with it.
    void takeNotes(const ExportContents& contents, const ExportedRun& exported,
                   ImportSummary& summary);
    /// Warns if another project that may be the same has notes on the run's cells.
    void pointToHiddenNotes(const RunRecords& records, ImportSummary& summary) const;

    bool hasChangedStore() const { return m_hasChangedStore; }

private:
    void gatherEarlierRuns(const ProjectChoice& placement, const RunInfo& run,
                           const RunRecords& records, ImportSummary& summary);

    const Store& m_store;
    const TestCatalog& m_catalog;
    const std::stop_token& m_stop;
    /// The projects that had no run before this import.
    std::set<std::string> m_newProjects;
    bool m_hasChangedStore = false;
};

} // namespace crosshatch
