#include "importers/results/logs/unittest_log.h"

#include "importers/results/reports/python_names.h"
#include "importers/results/text/time_values.h"
#include "models/domain/text.h"

#include <charconv>
#include <utility>

namespace crosshatch {
namespace {

bool isUnittestRule(std::string_view line, char rule)
{
    return line.size() == 70 && line.find_first_not_of(rule) == std::string_view::npos;
}

struct UnittestStatus {
    Outcome outcome = Outcome::Absent;
    std::string_view reason;
    std::uint32_t milliseconds = 0;
};

UnittestStatus unittestStatus(std::string_view text)
{
    UnittestStatus status;
    if (const auto open = text.rfind(" (");
        text.ends_with("s)") && open != std::string_view::npos && isDigit(text[open + 2])) {
        status.milliseconds = parseSeconds(text.substr(open + 2));
        text = text.substr(0, open);
    }
    if (text.starts_with("skipped '") || text.starts_with("skipped \"")) {
        const auto quoted = text.substr(text.find(' ') + 1);
        status.reason = quoted.substr(
            1, quoted.size() - (quoted.size() > 1 && quoted.back() == quoted[0] ? 2 : 1));
        text = "skip";
    }
    status.outcome = text == "ok"                   ? Outcome::Pass
                     : text == "FAIL"               ? Outcome::Fail
                     : text == "ERROR"              ? Outcome::Error
                     : text == "skip"               ? Outcome::Skip
                     : text == "expected failure"   ? Outcome::XFail
                     : text == "unexpected success" ? Outcome::XPass
                                                    : Outcome::Absent;
    return status;
}

} // namespace

/// "test_x (module.Class)", since Python 3.11 with the name again after the class.
std::optional<UnittestLog::Described> UnittestLog::leadingTest(std::string_view text) const
{
    const auto name = text.substr(0, text.find(' '));
    if (name.empty() || !text.substr(name.size()).starts_with(" ("))
        return std::nullopt;
    const auto close = text.find(')', name.size());
    auto owner = text.substr(name.size() + 2, close - name.size() - 2);
    const bool isFixture = name.starts_with("setUp") || name.starts_with("tearDown");
    const bool repeatsName = owner.ends_with("." + std::string(name));
    const bool mayBeTest =
        isFixture || repeatsName
        || (contains(owner, ".") && (name.starts_with("test") || name == "runTest"));
    if (close == std::string_view::npos || !mayBeTest || contains(owner, " "))
        return std::nullopt;
    if (repeatsName)
        owner.remove_suffix(name.size() + 1);
    auto [file, className] =
        splitPythonClassName(owner, owner.starts_with("__main__") ? m_file : "");
    return Described{{std::move(file), std::move(className), std::string(name)},
                     trimmed(text.substr(close + 1))};
}

void UnittestLog::read(std::string_view line)
{
    line = line.substr(0, line.find_last_not_of(' ') + 1);
    std::size_t testsRun = 0;
    if (line.starts_with("Ran ") && (contains(line, " tests in ") || contains(line, " test in "))
        && std::from_chars(line.data() + 4, line.data() + line.size(), testsRun).ec == std::errc())
        return endSession(testsRun);
    if (std::exchange(m_afterDoubleRule, isUnittestRule(line, '='))) {
        startSection(line);
        if (m_section)
            return;
    }
    if (m_afterDoubleRule || (m_inTraceback && isUnittestRule(line, '-')))
        endSection();
    else if (m_inTraceback)
        m_traceback.add(line);
    else if (m_inSections)
        m_inTraceback = m_section && isUnittestRule(line, '-');
    else
        readProgress(trimmed(line));
}

void UnittestLog::readProgress(std::string_view line)
{
    // Before Python 3.11, a test whose subtest failed leaves its line open for the next test.
    for (auto test = leadingTest(line); test; test = leadingTest(line)) {
        const auto dots = test->rest.find("...");
        if (dots == std::string_view::npos && !test->rest.empty() && m_running != test->name)
            return;
        if (m_running != test->name) {
            m_running = test->name;
            m_hasResult = false;
            m_crashHint.clear();
            m_started.push_back(test->name);
        }
        m_awaitsStatus = dots != std::string_view::npos;
        line = m_awaitsStatus ? trimmed(test->rest.substr(dots + 3)) : "";
    }
    if (!m_running || line.empty())
        return;
    if (const auto dots = line.rfind(" ...");
        !m_awaitsStatus && !m_hasResult && dots != std::string_view::npos) {
        m_awaitsStatus = true;
        line = trimmed(line.substr(dots + 4));
    }
    if (!m_awaitsStatus)
        return;
    const auto [outcome, reason, milliseconds] = unittestStatus(line);
    if (outcome != Outcome::Absent) {
        // The test may print "ok" itself, so a later status still counts, and the worst stands.
        if (!m_hasResult || outcome != Outcome::Pass)
            m_results.add(*m_running, outcome, reason, milliseconds);
        m_hasResult = m_sawSession = true;
    } else if (m_crashHint.empty() && tellsOfCrash(line)) {
        m_crashHint = line;
    }
}

void UnittestLog::startSection(std::string_view heading)
{
    const auto colon = heading.find(": ");
    const Outcome outcome = heading.starts_with("FAIL")                 ? Outcome::Fail
                            : heading.starts_with("ERROR")              ? Outcome::Error
                            : heading.starts_with("UNEXPECTED SUCCESS") ? Outcome::XPass
                                                                        : Outcome::Absent;
    const auto test =
        colon == std::string_view::npos ? std::nullopt : leadingTest(heading.substr(colon + 2));
    if (!test || outcome == Outcome::Absent)
        return;
    m_inSections = m_hasResult = m_sawSession = true;
    for (const auto at : m_results.recordsOf(test->name, m_sessionStart)) {
        if (m_results[at].outcome == outcome && m_results[at].detail == DetailId{})
            m_section = at;
    }
    if (!m_section)
        m_section = m_results.add(test->name, outcome);
}

void UnittestLog::endSection()
{
    const auto text = m_traceback.take();
    if (const auto record = std::exchange(m_section, {}))
        m_results.describe(*record, exceptionLineIn(text), text);
    m_inTraceback = false;
}

void UnittestLog::endSession(std::size_t testsRun)
{
    endSection();
    m_results.info().partial |= m_started.size() < testsRun;
    for (const TestName& test : m_started) {
        if (m_results.recordsOf(test, m_sessionStart).empty())
            m_results.damage(test.name + " started, and its own output hides its result");
    }
    m_results.endRun(false);
    m_sessionStart = m_results.size();
    m_started.clear();
    m_running.reset();
    m_inSections = false;
    m_sawSession = true;
}

void UnittestLog::endProcess(std::string_view cause)
{
    const auto crash = m_crashHint.empty() ? std::string(cause) : m_crashHint;
    if (m_running && m_awaitsStatus && !m_hasResult && !crash.empty()) {
        m_results.add(*m_running, Outcome::Error, crash);
        m_results.info().partial = true;
    } else if (m_running && (m_awaitsStatus || m_results.size() > m_sessionStart)) {
        m_results.damage("a session of unittest never ends");
    }
    endSection();
    m_sessionStart = m_results.size();
    m_started.clear();
    m_running.reset();
    m_inSections = false;
}

} // namespace crosshatch
