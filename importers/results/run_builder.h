#pragma once

#include "importers/results/column_choice.h"
#include "importers/results/spelling_table.h"
#include "models/domain/run.h"
#include "models/domain/test_catalog.h"

namespace crosshatch {

struct BuiltRun {
    RunRecords records;
    /// By column: why the added reports went there.
    std::map<std::string, std::set<std::string>> reasons;
    std::size_t addedReports = 0;
    /// Reports that the run already had.
    std::size_t repeatedReports = 0;
};

/// Adds reports to a run: gives each test its row, and each result its column.
class RunBuilder {
public:
    RunBuilder(TestCatalog& catalog, RunRecords existing, std::string givenColumn);
    RunBuilder(const RunBuilder&) = delete;
    RunBuilder& operator=(const RunBuilder&) = delete;

    void add(const Report& report);
    BuiltRun finish();

private:
    struct PendingReport {
        ReportInfo info;
        std::vector<Attempt> attempts;
    };

    void place(PendingReport report);

    TestCatalog& m_catalog;
    BuiltRun m_run;
    SpellingTable m_spellings;
    ColumnChooser m_chooser;
    std::vector<PendingReport> m_pending;
    /// Digest and column of each report in the run.
    std::set<std::pair<std::string, std::string>> m_present;
};

} // namespace crosshatch
