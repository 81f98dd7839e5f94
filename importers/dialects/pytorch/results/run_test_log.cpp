#include "importers/dialects/pytorch/results/run_test_log.h"

#include "importers/dialects/pytorch/ci/job_names.h"
#include "models/domain/text.h"
#include "models/suite/test_identity.h"

#include <charconv>
#include <map>
#include <set>
#include <utility>

namespace crosshatch {
namespace {

/// "nn/test_x" for "nn/test_x 1/4 ...". Empty if no shard follows the first word.
std::string_view fileBeforeShard(std::string_view text)
{
    const auto file = text.substr(0, text.find(' '));
    const auto rest = text.substr(std::min(file.size() + 1, text.size()));
    const auto shard = rest.substr(0, rest.find(' '));
    return contains(shard, "/") && shard.find_first_not_of("0123456789/") == std::string_view::npos
               ? file
               : "";
}

class RunTestLog final : public DriverLog {
public:
    explicit RunTestLog(RunnerLogs& logs) : m_logs(logs), m_results(logs.results) {}

    bool read(std::string_view line, bool isWhole) override
    {
        readEnvironment(trimmed(line));
        if (readOwnLine(line, isWhole))
            return true;
        if (m_file)
            m_output.add(line);
        return false;
    }

    Summary finish() override
    {
        addFailedFiles();
        JobKey job{.name = jobNameOfEnvironment(m_environment["BUILD_ENVIRONMENT: "],
                                                m_environment["TEST_CONFIG: "])};
        const std::string& id = m_environment["JOB_ID: "];
        std::from_chars(id.data(), id.data() + id.size(), job.id);
        return {job, m_sawCleanFile, m_rerunsDisabled};
    }

private:
    void readEnvironment(std::string_view line)
    {
        for (const char* variable : {"BUILD_ENVIRONMENT: ", "TEST_CONFIG: ", "JOB_ID: "}) {
            if (const auto value = afterPrefix(line, variable); value && !value->empty())
                m_environment.try_emplace(variable, *value);
        }
        m_rerunsDisabled |=
            line.starts_with("Executing [") && contains(line, "'--rerun-disabled-tests'");
    }

    bool readOwnLine(std::string_view line, bool isWhole)
    {
        if (const auto code = afterPrefix(line, "Got exit code ")) {
            const auto exit = std::string(line.substr(0, line.find(", retrying")));
            m_lastExit = code->starts_with("124") ? "Timed out: " + exit : exit;
            m_logs.endProcess(*code == "0" ? "" : m_lastExit);
            m_results.endRun(contains(line, ", retrying"));
        } else if (line.starts_with("Retrying single test")
                   || line.starts_with("run-last-failure: rerun")) {
            m_results.endRun(true);
        } else if (line.starts_with("Test succeeded in new process")) {
            confirmRetry();
        } else if (const auto failed = afterPrefix(line, "FAILED CONSISTENTLY: ");
                   failed && isWhole) {
            ensureRed(*failed, Outcome::Fail, "Failed consistently");
        } else if (const auto list =
                       afterPrefix(line, "The following tests failed consistently: [")) {
            // The ids are every other piece between the quotes.
            const auto pieces = split(list->substr(0, list->rfind("']")), "'");
            for (std::size_t at = 0; list->ends_with("']") && at < pieces.size(); at += 2)
                ensureRed(pieces[at], Outcome::Fail, "Failed consistently");
        } else if (const auto late = afterPrefix(line, "TIMED OUT: "); late && isWhole) {
            ensureRed(*late, Outcome::Error, "Timed out");
        } else if (const auto file = afterPrefix(line, "PRINTING LOG FILE of ")) {
            m_logs.endProcess("");
            m_file = wholeFileTest(file->substr(0, file->find(' '))).file;
            m_logs.unittest.setFile(*m_file);
            m_output.take();
            m_lastExit.clear();
        } else if (line.starts_with("FINISHED PRINTING LOG FILE of ") && m_file) {
            m_logs.endProcess("");
            m_printedLogs[*std::exchange(m_file, {})] = {m_lastExit, m_output.take()};
            m_logs.unittest.setFile("");
        } else {
            return readFileVerdict(line);
        }
        return true;
    }

    bool readFileVerdict(std::string_view line)
    {
        if (contains(line, " was successful") && !fileBeforeShard(line).empty()) {
            m_results.info().partial = m_sawCleanFile = true;
            return true;
        }
        const auto failed = line.find(" failed!");
        if (failed == std::string_view::npos || fileBeforeShard(line).empty())
            return false;
        m_failedFiles.emplace(wholeFileTest(fileBeforeShard(line)).file,
                              trimmed(line.substr(line.find('!', failed) + 1)));
        return true;
    }

    /// The runner's word is enough where the log has lost the retry's own lines.
    void confirmRetry()
    {
        if (m_results.size() == 0 || !isRed(m_results[m_results.size() - 1].outcome))
            return;
        m_results.endRun(true);
        m_results.add(m_results.nameOf(m_results.size() - 1), Outcome::Pass);
        m_results.endRun(false);
    }

    void ensureRed(std::string_view id, Outcome outcome, std::string_view message)
    {
        const auto test = splitNodeId(leadingNodeId(id));
        if (!test)
            return;
        const auto records = m_results.recordsOf(*test);
        if (records.empty()
            || severity(m_results[records.front()].outcome) < severity(Outcome::XPass))
            m_results.add(*test, outcome, message);
    }

    /// A file that failed with no failing test died outside its tests, as on an import error.
    void addFailedFiles()
    {
        std::set<std::string> explained;
        for (LogResults::Index at = 0; !m_failedFiles.empty() && at < m_results.size(); ++at) {
            if (severity(m_results[at].outcome) >= severity(Outcome::XPass)
                && !m_results[at].retried)
                explained.insert(plainFile(m_results.nameOf(at).file));
        }
        for (const auto& [file, signal] : m_failedFiles) {
            if (explained.contains(plainFile(file)))
                continue;
            const auto& [exit, output] = m_printedLogs[file];
            std::string message = signal.empty() ? exit : signal;
            if (signal.empty() && contains(output, "Traceback (most recent call last)"))
                message = exceptionLineIn(output);
            if (const auto added = m_results.add(wholeFileTest(file), Outcome::Error))
                m_results.describe(*added,
                                   message.empty() ? "The file failed outside its tests" : message,
                                   output);
            m_results.info().partial = true;
        }
    }

    RunnerLogs& m_logs;
    LogResults& m_results;
    std::map<std::string, std::string> m_environment;
    bool m_rerunsDisabled = false;
    bool m_sawCleanFile = false;

    /// The file whose output run_test.py is printing.
    std::optional<std::string> m_file;
    LogExcerpt m_output;
    std::string m_lastExit;
    /// By file: how its last process ended, and its output.
    std::map<std::string, std::pair<std::string, std::string>> m_printedLogs;
    /// With the signal that ended them, if any.
    std::map<std::string, std::string> m_failedFiles;
};

} // namespace

std::unique_ptr<DriverLog> readerOfRunTest(RunnerLogs& logs)
{
    return std::make_unique<RunTestLog>(logs);
}

} // namespace crosshatch
