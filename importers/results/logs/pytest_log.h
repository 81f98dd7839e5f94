#pragma once

#include "importers/results/logs/pytest_lines.h"
#include "importers/results/logs/pytest_sections.h"

namespace crosshatch {

/// Follows the sessions of pytest in a log.
class PytestLog {
public:
    explicit PytestLog(LogResults& results) : m_results(results) {}

    /// `isWhole` is false for a last line that may be cut off.
    void read(std::string_view line, bool isWhole);
    /// The process is gone. `cause` is empty if the log gives none.
    void endProcess(std::string_view cause);

    /// Its tracebacks and captured output may quote anything.
    bool isQuoting() const { return m_stage == Stage::Sections; }
    bool sawSession() const { return m_sawSession; }

private:
    enum class Stage : std::uint8_t { Progress, Sections, Summary };

    struct RunningTest {
        TestName name;
        bool hasResult = false;
        bool wasRerun = false;
        /// It printed a line with no status, as it does for subtests that only the summary reports.
        bool hidesSubtests = false;
        /// The record of a status word that the test's own output could have faked.
        std::optional<LogResults::Index> unvouched;
    };

    bool readBanner(std::string_view line);
    void readProgress(std::string_view line, bool isWhole);
    bool readSummary(std::string_view line);
    void addStatus(const StatusWord& status);
    bool continueReason(std::string_view text);
    void leaveTest();
    void endSession(std::string_view tally);

    LogResults& m_results;
    PytestSections m_sections;
    Stage m_stage = Stage::Progress;
    LogResults::Index m_sessionStart = 0;
    bool m_inSession = false;
    bool m_sawSession = false;
    /// With xdist a test's name and its status are far apart, and the status repeats the name.
    bool m_isDistributed = false;
    std::optional<RunningTest> m_running;
    std::string m_crashHint;
    /// Passes that only the end of the session can confirm.
    std::vector<LogResults::Index> m_unconfirmed;
    /// The record whose reason goes on in the next line.
    std::optional<LogResults::Index> m_reasonOf;
    LogExcerpt m_reason;
};

} // namespace crosshatch
