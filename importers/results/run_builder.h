#pragma once

#include "importers/results/columns/column_choice.h"
#include "importers/results/row_names.h"
#include "models/domain/run.h"

namespace crosshatch {

struct BuiltRun {
    RunRecords records;
    /// By column: why the added reports went there.
    std::map<std::string, std::set<std::string>> reasons;
    std::size_t addedReports = 0;
    /// Reports that the run already had.
    std::size_t repeatedReports = 0;
    /// Earlier reports that a job's name has now placed in another column.
    std::size_t movedReports = 0;
};

/// Adds reports to a run: gives each test its row, and each result its column.
class RunBuilder {
public:
    RunBuilder(TestCatalog& catalog, RunRecords existing, std::string givenColumn);
    RunBuilder(const RunBuilder&) = delete;
    RunBuilder& operator=(const RunBuilder&) = delete;

    void add(const Report& report);
    void add(const CiJob& job) { m_jobs.push_back(job); }
    void add(const TestLists& lists) { m_run.records.facts.lists.merge(lists); }
    BuiltRun finish(const Configuration& configuration = {});

private:
    struct PendingReport {
        ReportInfo info;
        std::vector<Attempt> attempts;
        ReportOrigin origin;
        /// Set for one that the run had, and that is placed anew.
        std::optional<ReportId> id;
    };

    void findOrigins();
    void reopenNewlyNamed();
    void settleRows(ColumnChooser& chooser, const Configuration& configuration);
    void place(PendingReport report, const ColumnChooser& chooser);
    void fillColumns();
    std::string corrected(const std::string& column) const;

    TestCatalog& m_catalog;
    BuiltRun m_run;
    SpellingTable m_spellings;
    std::string m_givenColumn;
    JobDirectory m_directory;
    std::vector<CiJob> m_jobs;
    std::vector<PendingReport> m_pending;
    /// By column: the attempts that each placed report adds to it.
    std::map<std::vector<Attempt>*, std::vector<std::vector<Attempt>>> m_placed;
    /// Digest and column of each report in the run.
    std::set<std::pair<std::string, std::string>> m_present;
};

} // namespace crosshatch
