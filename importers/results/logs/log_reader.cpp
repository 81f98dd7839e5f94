// A console log: what CI and a suite's own script print around the runners' own output.

#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/logs/driver_log.h"
#include "importers/results/reports/limits.h"
#include "importers/results/reports/report_format.h"
#include "importers/results/text/line_reader.h"
#include "importers/results/text/time_values.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>
#include <set>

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

class LogReader {
public:
    explicit LogReader(Reading& reading) : m_reading(reading), m_results(reading), m_logs{m_results}
    {
        for (const ResultFormats* own : partsOfDialects<&Dialect::formats>()) {
            if (own->driverLog && !m_driver)
                m_driver = own->driverLog(m_logs);
        }
    }

    void read(TextStream& stream)
    {
        LineReader lines(stream, longestTraceback);
        while (const auto raw = lines.next()) {
            m_results.line = lines.number();
            const auto line = withoutPrefix(*raw);
            if (const auto name = afterPrefix(trimmed(line), "Complete job name: ");
                name && m_jobNames.size() < 2)
                m_jobNames.emplace(*name);
            if (const auto error = afterPrefix(line, "##[error]")) {
                m_logs.endProcess(*error);
            } else if (!m_driver || !m_driver->read(line, lines.wasTerminated())) {
                m_logs.pytest.read(line, lines.wasTerminated());
                if (!m_logs.pytest.isQuoting())
                    m_logs.unittest.read(line);
            }
        }
        m_logs.endProcess("");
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

    void finish()
    {
        const auto driver = m_driver ? m_driver->finish() : DriverLog::Summary();
        Report report = m_results.finish();
        if (report.records.empty()) {
            const bool sawTests =
                m_logs.pytest.sawSession() || m_logs.unittest.sawSession() || driver.sawTests;
            m_reading = {.refusal = sawTests ? "a log that names no test's outcome; run the tests "
                                               "with -v, or import their XML"
                                             : ""};
            return;
        }
        if (m_jobNames.size() > 1)
            m_reading.warnings.emplace_back(
                "holds the output of several jobs, which are read as one; import a log for each");
        else
            report.info.job = driver.job;
        if (m_jobNames.size() == 1 && parseJobName(*m_jobNames.begin()))
            report.info.job.name = *m_jobNames.begin();
        report.rerunsDisabled |= driver.rerunsDisabled;
        m_reading.reports.push_back(std::move(report));
    }

    Reading& m_reading;
    LogResults m_results;
    RunnerLogs m_logs;
    std::unique_ptr<DriverLog> m_driver;
    std::set<std::string> m_jobNames;
};

/// Tests may start megabytes into a log, so whatever may be one is read to its end.
Recognition recogniseLog(std::string_view fileName, std::string_view head)
{
    const auto suffix = contains(fileName, ".") ? afterLast(fileName, '.') : "";
    if (isWordOf("log txt out err", suffix))
        return Recognition::Yes;
    // Sources and manuals quote logs, and a run of zero bytes means a binary file.
    if (isWordOf("py md rst html xml json jsonl yml yaml cpp h sh patch diff ipynb", suffix)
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
