#pragma once

#include "importers/results/reports/node_ids.h"
#include "importers/results/reports/reading.h"

#include <unordered_map>

namespace crosshatch {

/// The results of one log. A log tells of a test in several places, so its records stay open to
/// additions until the end.
class LogResults {
public:
    using Index = std::size_t;

    explicit LogResults(Reading& reading) : m_reading(reading) {}

    /// Nothing, after noting the damage, if a name is past the limit.
    std::optional<Index> add(const TestName& test, Outcome outcome, std::string_view message = {},
                             std::uint32_t milliseconds = 0);
    /// The test's records from `first` on, latest first.
    std::vector<Index> recordsOf(const TestName& test, Index first = 0) const;
    Record& operator[](Index index) { return m_report.records[index]; }
    Index size() const { return m_report.records.size(); }
    TestName nameOf(Index index) const;
    std::string_view messageOf(Index index) const
    {
        return m_report.messages[m_report.records[index].message];
    }
    /// A failure becomes an xpass if the message says so.
    void describe(Index index, std::string_view message, std::string_view traceback = {});
    /// Takes back a pass that the rest of the log might have contradicted.
    void withdraw(Index index) { m_report.records[index].outcome = Outcome::Absent; }

    /// If the run is retried, the results of the next one supersede its failures, and no earlier
    /// run's. Without the runner's word for it, a second run of a test may be under other
    /// conditions, and the worst stands.
    void endRun(bool isRetried);
    void damage(const std::string& what) { m_reading.damage("line " + std::to_string(line), what); }
    ReportInfo& info() { return m_report.info; }
    Report finish();

    /// The number of the line that is being read.
    std::size_t line = 0;

private:
    Reading& m_reading;
    Report m_report;
    /// By the test's key, and for each record the one before it of the same test.
    std::unordered_map<std::string, Index> m_latest;
    std::vector<std::optional<Index>> m_previous;
    /// The records of the last run that had any.
    Index m_lastRunStart = 0;
    Index m_lastRunEnd = 0;
    Index m_retryFrom = 0;
};

/// Whether the line is how a process, or the shell after it, tells of its death.
bool tellsOfCrash(std::string_view line);

/// Gathers lines, and keeps the head and tail of too many.
class LogExcerpt {
public:
    void add(std::string_view line);
    std::string take();

private:
    std::string m_text;
};

} // namespace crosshatch
