#pragma once

#include "importers/results/columns/column_choice.h"
#include "importers/results/rows/name_form_table.h"
#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

/// What placing reports did to a run.
struct PlacedReports {
    /// By column: why the added reports went there.
    std::map<std::string, std::set<std::string>> reasons;
    std::size_t addedReports = 0;
    /// Reports that the run already had.
    std::size_t repeatedReports = 0;
    /// Earlier reports that a job's name or a new sibling has now placed in another column.
    std::size_t movedReports = 0;
};

/// A report whose tests have their rows, and no column yet.
struct PendingReport {
    ReportInfo info;
    std::vector<Attempt> attempts;
    bool rerunsDisabled = false;
    bool mayHaveParameters = false;
    ReportOrigin origin;
    /// Set for one that the run had, and that is placed anew.
    std::optional<ReportId> id;
};

/// Puts the results of each report into their columns, and leaves those sorted by test. Reports
/// that the run has already are passed over.
PlacedReports placeReports(RunRecords& run, std::vector<PendingReport> reports,
                           const ColumnChooser& chooser, TestCatalog& catalog,
                           NameFormTable& nameForms);

/// Takes the reports of whose jobs more is known now out of their columns. A list of jobs may
/// arrive after their reports, and must give the same run as if it came first. So must a report
/// that shows a parameter of those in `withNewBackend` to be a backend.
std::vector<PendingReport> takeNewlyNamed(RunRecords& run, const JobDirectory& directory,
                                          const std::set<ReportId>& withNewBackend);

} // namespace crosshatch
