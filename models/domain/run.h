#pragma once

#include "models/domain/attempt.h"
#include "models/domain/name_form.h"
#include "models/domain/project.h"
#include "models/domain/run_facts.h"

#include <map>
#include <set>

namespace crosshatch {

struct ColumnSummary {
    std::string name;
    OutcomeCounts counts;
};

struct RunInfo {
    RunId id{};
    std::string name;
    /// As the user gave it, a tag included; empty if unknown.
    std::string commit;
    /// The paths that a run without a given name was made from.
    std::string source;
    /// Seconds since 1970.
    std::int64_t importedAt = 0;
    std::vector<ColumnSummary> columns;
    /// Runs of one project share their notes, their history and a basket.
    std::string project = defaultProject;
    ProjectBasis projectBasis = ProjectBasis::Unknown;
};

/// What the attempts and cells of a run refer to by id.
struct RunTexts {
    std::vector<NameForm> nameForms;
    StringTable messages = tableWithEmptyString();
    std::vector<ReportInfo> reports;

    /// The digest of each report, with each column that it went to.
    std::set<std::pair<std::string, std::string>> placedReports() const;
    bool hasDeviceParameters() const;
};

/// A run as it is written: every attempt, by column, sorted by test.
struct RunRecords {
    RunTexts texts;
    std::map<std::string, std::vector<Attempt>> columns;
    RunFacts facts;
};

struct Cell {
    NameFormId nameForm{};
    MessageId message{};
    ReportId report{};
    Outcome outcome = Outcome::Absent;

    explicit operator bool() const { return outcome != Outcome::Absent; }
};

/// The verdicts of one column. Chunks that hold none of its tests cost no memory.
class Column {
public:
    explicit Column(std::string name) : m_name(std::move(name)) {}

    /// Takes all attempts of the tests that it holds, sorted by test.
    void add(std::span<const Attempt> attempts, std::span<const ReportInfo> reports);
    void set(TestId test, Cell cell);

    const std::string& name() const { return m_name; }
    Cell at(TestId test) const
    {
        const auto chunk = raw(test) / testsPerChunk;
        if (chunk >= m_chunks.size() || m_chunks[chunk].empty())
            return {};
        return m_chunks[chunk][raw(test) % testsPerChunk];
    }
    /// Those that have a result, in order.
    std::vector<TestId> tests() const;

private:
    std::string m_name;
    std::vector<std::vector<Cell>> m_chunks;
};

/// A run as it is read: one verdict a cell.
struct Run {
    RunInfo info;
    RunTexts texts;
    std::vector<Column> columns;
    RunFacts facts;

    const Column* column(std::string_view name) const;
};

/// An attempt with its texts, for showing one cell.
struct AttemptDetail {
    Outcome outcome = Outcome::Absent;
    bool retried = false;
    std::uint32_t milliseconds = 0;
    std::string report;
    std::string message;
    std::string traceback;
    /// The name of the CI job, if known.
    std::string job;
    /// What the recorder said of the machine and of the test, a line each.
    std::vector<std::string> recorded;
};

OutcomeCounts countVerdicts(std::span<const Attempt> attempts, std::span<const ReportInfo> reports);

} // namespace crosshatch
