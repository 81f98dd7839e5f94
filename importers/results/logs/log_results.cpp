#include "importers/results/logs/log_results.h"

#include "importers/results/reports/limits.h"
#include "importers/results/reports/report_outcomes.h"
#include "models/domain/test_catalog.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/suite/test_identity.h"

#include <utility>

namespace crosshatch {
namespace {

/// One log spells a file both with and without "test/".
std::string keyInLog(const TestName& test)
{
    return packGroup({plainFile(test.file), test.className, test.name});
}

} // namespace

std::optional<LogResults::Index> LogResults::add(const TestName& test, Outcome outcome,
                                                 std::string_view message,
                                                 std::uint32_t milliseconds)
{
    if (const auto fault = faultInNames({test.file, test.className, test.name}); !fault.empty()) {
        damage(fault);
        return std::nullopt;
    }
    const Index index = size();
    const auto [latest, isFirst] = m_latest.try_emplace(keyInLog(test), index);
    m_previous.push_back(isFirst ? std::nullopt
                                 : std::optional(std::exchange(latest->second, index)));
    if (m_retryFrom > 0 && outcome != Outcome::Skip && m_previous.back()
        && *m_previous.back() < m_retryFrom) {
        for (auto at = m_previous.back();
             at && *at >= m_lastRunStart && !m_report.records[*at].retried; at = m_previous[*at])
            m_report.records[*at].retried = true;
    }
    Record record = recordFor(m_report, test);
    record.milliseconds = milliseconds;
    addRecord(m_report, record, {outcome, message});
    return index;
}

void LogResults::endRun(bool isRetried)
{
    if (size() > m_lastRunEnd)
        m_lastRunStart = std::exchange(m_lastRunEnd, size());
    m_retryFrom = isRetried ? size() : 0;
}

std::vector<LogResults::Index> LogResults::recordsOf(const TestName& test, Index first) const
{
    // Far more than a test has tries, and few enough for a log of one line repeated.
    constexpr std::size_t most = 100;
    std::vector<Index> records;
    if (const auto latest = m_latest.find(keyInLog(test)); latest != m_latest.end()) {
        for (std::optional at = latest->second; at && *at >= first && records.size() < most;
             at = m_previous[*at])
            records.push_back(*at);
    }
    return records;
}

TestName LogResults::nameOf(Index index) const
{
    const Record& record = m_report.records[index];
    const auto group = unpackGroup(m_report.groups[record.group]);
    return {std::string(group.file), std::string(group.className),
            std::string(m_report.names[record.name])};
}

void LogResults::describe(Index index, std::string_view message, std::string_view traceback)
{
    Record& record = m_report.records[index];
    setTexts(m_report, record, std::string(message), traceback);
    if (record.outcome == Outcome::Fail && !record.retried)
        record.outcome = outcomeOfEvent("failure", "", messageOf(index));
}

Report LogResults::finish()
{
    // A log may keep the traceback of only one of a test's failed tries.
    for (Index at = 0; at < size(); ++at) {
        Record& record = m_report.records[at];
        const Record& earlier = m_report.records[m_previous[at].value_or(at)];
        if (record.outcome == Outcome::Fail && earlier.outcome == Outcome::Fail
            && record.message == 0)
            record.message = earlier.message;
    }
    std::erase_if(m_report.records,
                  [](const Record& one) { return one.outcome == Outcome::Absent; });
    m_report.info.evidence = Evidence::Log;
    m_report.rerunsDisabled = mentionsRerunOfDisabled(m_report);
    return std::move(m_report);
}

bool tellsOfCrash(std::string_view line)
{
    return contains(line, "Fatal Python error") || contains(line, "Segmentation fault")
           || contains(line, "(core dumped)") || contains(line, "Windows fatal exception")
           || contains(line, "+ Timeout +") || line.starts_with("Timeout (") || line == "Killed"
           || contains(line, " Killed  ") || contains(line, "terminate called");
}

void LogExcerpt::add(std::string_view line)
{
    m_text.append(line).append("\n");
    if (m_text.size() > 4 * longestTraceback)
        m_text = capped(m_text, 2 * longestTraceback);
}

std::string LogExcerpt::take()
{
    return std::exchange(m_text, {});
}

} // namespace crosshatch
