#pragma once

#include "importers/results/logs/log_results.h"

namespace crosshatch {

/// Follows the output of `unittest -v` and of unittest-xml-reporting in a log.
class UnittestLog {
public:
    explicit UnittestLog(LogResults& results) : m_results(results) {}

    /// The file that "__main__" stands for, if the log has said.
    void setFile(std::string file) { m_file = std::move(file); }
    void read(std::string_view line);
    /// The process is gone. `cause` is empty if the log gives none.
    void endProcess(std::string_view cause);

    bool sawSession() const { return m_sawSession; }

private:
    struct Described {
        TestName name;
        std::string_view rest;
    };

    std::optional<Described> leadingTest(std::string_view text) const;
    void readProgress(std::string_view line);
    void startSection(std::string_view heading);
    void endSection();
    void endSession(std::size_t testsRun);

    LogResults& m_results;
    std::string m_file;
    LogResults::Index m_sessionStart = 0;
    std::vector<TestName> m_started;
    bool m_sawSession = false;

    std::optional<TestName> m_running;
    /// Whether the dots before its status have come; a docstring moves them down a line.
    bool m_awaitsStatus = false;
    bool m_hasResult = false;
    std::string m_crashHint;

    /// Past the progress: in the tracebacks, each under a heading between two rules.
    bool m_inSections = false;
    bool m_afterDoubleRule = false;
    bool m_inTraceback = false;
    std::optional<LogResults::Index> m_section;
    LogExcerpt m_traceback;
};

} // namespace crosshatch
