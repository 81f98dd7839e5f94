#pragma once

#include "importers/results/columns/report_placer.h"
#include "importers/results/rows/learned_backends.h"
#include "importers/results/rows/row_names.h"
#include "models/domain/run.h"

namespace crosshatch {

struct BuiltRun : PlacedReports {
    RunRecords records;
};

/// Adds reports to a run: gives each test its row, and each result its column.
class RunBuilder {
public:
    RunBuilder(TestCatalog& catalog, RunRecords existing, std::string givenColumn);
    RunBuilder(const RunBuilder&) = delete;
    RunBuilder& operator=(const RunBuilder&) = delete;

    void add(const Report& report);
    void add(const CiJob& job) { m_jobs.push_back(job); }
    void add(const TestLists& lists) { m_run.facts.lists.merge(lists); }
    BuiltRun finish(const Configuration& configuration = {}, const DeclaredValues& declared = {});

private:
    BackendValues backendValues(const Configuration& configuration,
                                const DeclaredValues& declared) const;
    /// The run's reports in which a parameter has turned out to be a backend.
    std::set<ReportId> reportsWithNewBackend(const BackendValues& backends) const;

    TestCatalog& m_catalog;
    RunRecords m_run;
    NameFormTable m_nameForms;
    std::string m_givenColumn;
    std::vector<CiJob> m_jobs;
    std::vector<PendingReport> m_pending;
};

} // namespace crosshatch
