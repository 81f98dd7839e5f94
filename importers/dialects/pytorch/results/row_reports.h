#pragma once

#include "importers/dialects/pytorch/results/record_source.h"
#include "importers/results/reports/report_records.h"

#include <map>

namespace crosshatch {

/// Sorts the HUD's rows of tests into a report for each job.
class RowReports {
public:
    RowReports(const RecordSource& source, Evidence evidence)
        : m_source(source), m_evidence(evidence)
    {
    }

    struct Place {
        Report& report;
        /// Has the test's names and time, and is not yet added.
        Record record;
    };

    /// Nothing, after noting the damage, for a row that names no test.
    std::optional<Place> placeOf(const Json& row);
    /// In the order of their jobs.
    std::vector<Report> finish();

private:
    const RecordSource& m_source;
    Evidence m_evidence;
    std::map<std::tuple<std::int64_t, std::uint32_t, std::string>, Report> m_reports;
    /// Rows come class by class, and working out a group is most of a row's cost.
    std::string m_lastClass;
    const Report* m_lastReport = nullptr;
    std::uint32_t m_lastGroup = 0;
};

/// Whether it is what ClickHouse adds to its rows: the rest of the reply, or an exception that
/// ended the query midway, which is noted as damage.
bool isEnvelope(const RecordSource& source);

/// "workflow / job", from whichever of the HUD's keys the record has.
std::string jobNameIn(const Json& record);

} // namespace crosshatch
