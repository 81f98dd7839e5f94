// A console log: what CI and PyTorch's run_test.py print around the runners' own output.

#include "importers/results/limits.h"
#include "importers/results/logs/pytest_log.h"
#include "importers/results/logs/unittest_log.h"
#include "importers/results/report_format.h"
#include "importers/results/text/line_reader.h"
#include "importers/results/text/time_values.h"
#include "models/domain/test_identity.h"
#include "models/domain/text.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <set>
#include <utility>

namespace crosshatch {
namespace {

/// The length of a leading "2026-03-02T10:40:00.0000000Z ", also in brackets, or zero.
std::size_t stampLength(std::string_view line)
{
    constexpr std::string_view shape = "0000-00-00T00:00:00";
    const std::size_t begin = line.starts_with('[') ? 1 : 0;
    const auto fits = [](char c, char wanted) {
        return wanted == '0' ? isDigit(c) : c == wanted || (wanted == 'T' && c == ' ');
    };
    if (!std::ranges::equal(line.substr(begin, shape.size()), shape, fits))
        return 0;
    const auto end =
        std::min(line.find_first_not_of("0123456789.,:+-Z]", begin + shape.size()), line.size());
    return end + (line.substr(end).starts_with(' ') ? 1 : 0);
}

/// What follows the prefix, or nothing.
std::optional<std::string_view> afterPrefix(std::string_view line, std::string_view prefix)
{
    return line.starts_with(prefix) ? std::optional(trimmed(line.substr(prefix.size())))
                                    : std::nullopt;
}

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

class LogReader {
public:
    explicit LogReader(Reading& reading)
        : m_reading(reading), m_results(reading), m_pytest(m_results), m_unittest(m_results)
    {
    }

    void read(TextStream& stream)
    {
        LineReader lines(stream, longestTraceback);
        while (const auto raw = lines.next()) {
            m_results.line = lines.number();
            const auto line = withoutPrefix(*raw);
            readEnvironment(trimmed(line));
            if (readRunner(line, lines.wasTerminated()))
                continue;
            if (m_file)
                m_output.add(line);
            m_pytest.read(line, lines.wasTerminated());
            if (!m_pytest.isQuoting())
                m_unittest.read(line);
        }
        endProcess("");
        finish();
    }

private:
    std::string_view withoutPrefix(std::string_view line)
    {
        // `gh run view --log` puts the job and the step in front, and a mark before each step.
        const auto tab = line.find('\t');
        const auto step = tab == std::string_view::npos ? tab : line.find('\t', tab + 1);
        for (const auto rest :
             {line, step == std::string_view::npos ? "" : line.substr(step + 1)}) {
            const bool hasJob = rest.size() < line.size();
            if (const auto stamp = stampLength(rest)) {
                if (m_results.info().startedAt == 0)
                    m_results.info().startedAt =
                        parseTimestamp(rest.substr(rest[0] == '[' ? 1 : 0));
                if (hasJob && m_jobNames.size() < 2)
                    m_jobNames.emplace(line.substr(0, tab));
                return rest.substr(stamp);
            }
        }
        return line;
    }

    void readEnvironment(std::string_view line)
    {
        if (const auto name = afterPrefix(line, "Complete job name: ");
            name && m_jobNames.size() < 2)
            m_jobNames.emplace(*name);
        for (const char* variable : {"BUILD_ENVIRONMENT: ", "TEST_CONFIG: ", "JOB_ID: "}) {
            if (const auto value = afterPrefix(line, variable); value && !value->empty())
                m_environment.try_emplace(variable, *value);
        }
        m_rerunsDisabled |=
            line.starts_with("Executing [") && contains(line, "'--rerun-disabled-tests'");
    }

    /// True for a line of run_test.py or of CI itself.
    bool readRunner(std::string_view line, bool isWhole)
    {
        if (const auto code = afterPrefix(line, "Got exit code ")) {
            const auto exit = std::string(line.substr(0, line.find(", retrying")));
            m_lastExit = code->starts_with("124") ? "Timed out: " + exit : exit;
            endProcess(*code == "0" ? "" : m_lastExit);
            m_results.setRetrying(contains(line, ", retrying"));
        } else if (line.starts_with("Retrying single test")
                   || line.starts_with("run-last-failure: rerun")) {
            m_results.setRetrying(true);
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
            endProcess("");
            m_file = wholeFileTest(file->substr(0, file->find(' '))).file;
            m_unittest.setFile(*m_file);
            m_output.take();
            m_lastExit.clear();
        } else if (line.starts_with("FINISHED PRINTING LOG FILE of ") && m_file) {
            endProcess("");
            m_printedLogs[*std::exchange(m_file, {})] = {m_lastExit, m_output.take()};
            m_unittest.setFile("");
        } else if (const auto error = afterPrefix(line, "##[error]")) {
            endProcess(*error);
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

    void endProcess(std::string_view cause)
    {
        m_pytest.endProcess(cause);
        m_unittest.endProcess(cause);
    }

    /// The runner's word is enough where the log has lost the retry's own lines.
    void confirmRetry()
    {
        if (m_results.size() == 0 || !isRed(m_results[m_results.size() - 1].outcome))
            return;
        m_results.setRetrying(true);
        m_results.add(m_results.nameOf(m_results.size() - 1), Outcome::Pass);
        m_results.setRetrying(false);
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

    void finish()
    {
        addFailedFiles();
        Report report = m_results.finish();
        if (report.records.empty()) {
            const bool sawTests =
                m_pytest.sawSession() || m_unittest.sawSession() || m_sawCleanFile;
            m_reading = {.refusal = sawTests ? "a log that names no test's outcome; run the tests "
                                               "with -v, or import their XML"
                                             : ""};
            return;
        }
        if (m_jobNames.size() > 1)
            m_reading.warnings.emplace_back(
                "holds the output of several jobs, which are read as one; import a log for each");
        const std::string& id = m_environment["JOB_ID: "];
        if (m_jobNames.size() <= 1) {
            std::from_chars(id.data(), id.data() + id.size(), report.info.job.id);
            report.info.job.name = !m_jobNames.empty() && parseJobName(*m_jobNames.begin())
                                       ? *m_jobNames.begin()
                                       : jobNameOfEnvironment(m_environment["BUILD_ENVIRONMENT: "],
                                                              m_environment["TEST_CONFIG: "]);
        }
        report.rerunsDisabled |= m_rerunsDisabled;
        m_reading.reports.push_back(std::move(report));
    }

    Reading& m_reading;
    LogResults m_results;
    PytestLog m_pytest;
    UnittestLog m_unittest;
    std::set<std::string> m_jobNames;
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

/// Tests may start megabytes into a log, so whatever may be one is read to its end.
Recognition recogniseLog(std::string_view fileName, std::string_view head)
{
    const auto suffix = contains(fileName, ".") ? afterLast(fileName, '.') : "";
    const auto isAmong = [&](std::string_view suffixes) {
        return std::ranges::count(split(suffixes, " "), suffix) > 0;
    };
    if (isAmong("log txt out err"))
        return Recognition::Yes;
    // Sources and manuals quote logs, and a run of zero bytes means a binary file.
    if (isAmong("py md rst html xml json jsonl yml yaml cpp h sh patch diff ipynb")
        || contains(head, "\u2400\u2400"))
        return Recognition::No;
    const bool mayBeLog = std::ranges::all_of(suffix, isDigit) || stampLength(head) > 0
                          || contains(head, "test session starts") || contains(head, ".py::")
                          || contains(head, ") ... ");
    return mayBeLog ? Recognition::Yes : Recognition::No;
}

} // namespace

extern const ReportFormat logFormat{
    "logs of pytest and unittest", recogniseLog,
    [](TextStream& stream, Reading& reading) { LogReader(reading).read(stream); }, true};

} // namespace crosshatch
