#include "importers/results/logs/pytest_log.h"

#include "models/domain/attempt.h"
#include "models/domain/text.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

/// Takes xdist's "[gw0] [ 50%] " off the front.
bool dropWorker(std::string_view& line)
{
    if (!line.starts_with("[gw") || !contains(line, "] "))
        return false;
    line = trimmed(line.substr(line.find("] ") + 2));
    if (auto bracket = line.substr(0, line.find(']') + 1);
        line.starts_with('[') && dropProgress(bracket))
        line = trimmed(line.substr(line.find(']') + 1));
    return true;
}

} // namespace

void PytestLog::read(std::string_view line, bool isWhole)
{
    if (readBanner(line))
        return;
    if (m_stage == Stage::Sections)
        m_sections.read(line);
    else if (m_stage == Stage::Progress)
        readProgress(line, isWhole);
    else if (isWhole || contains(line, " - "))
        readSummary(line);
}

bool PytestLog::readBanner(std::string_view line)
{
    if (const auto alarm = bannerTitle(line, '!'); contains(alarm, "KeyboardInterrupt"))
        m_crashHint = "Interrupted";
    const auto title = bannerTitle(line, '=');
    // With -q the tally has no rule.
    if (isTally(title) || (!line.empty() && isDigit(line[0]) && isTally(line))) {
        endSession(title.empty() ? line : title);
    } else if (title == "test session starts") {
        endProcess("");
        m_inSession = m_sawSession = true;
    } else if (title == "short test summary info") {
        m_sections.startPart(title);
        m_stage = Stage::Summary;
    } else if (title == "FAILURES" || title == "ERRORS" || title == "RERUNS" || title == "PASSES"
               || title == "XFAILURES" || title == "XPASSES"
               || title.starts_with("warnings summary") || title.starts_with("slowest ")) {
        m_sections.startPart(title);
        m_stage = Stage::Sections;
    } else {
        return false;
    }
    m_reasonOf.reset();
    return true;
}

void PytestLog::readProgress(std::string_view line, bool isWhole)
{
    const auto id = leadingNodeId(line);
    if (id.empty() && continueReason(line))
        return;
    m_reasonOf.reset();
    m_isDistributed |= dropWorker(line) || line.starts_with("scheduling tests via");
    if (id.empty() && (isWhole || contains(line, " - ")) && readSummary(line))
        return;
    if (const auto test = splitNodeId(id); test && (isWhole || line.size() > id.size())) {
        line = trimmed(line.substr(id.size()));
        // An inherited test names the file that defines it.
        if (line.starts_with("<- "))
            line = trimmed(line.substr(std::min(line.find(' ', 3), line.size())));
        if (m_running && m_running->name == *test) {
            m_running->hidesSubtests |=
                !m_running->hasResult && !std::exchange(m_running->wasRerun, false);
            m_running->unvouched.reset();
        } else {
            leaveTest();
            m_running = {*test};
        }
    }
    if (!m_running)
        return;
    if (const auto status = progressStatus(line);
        status && (!m_running->hasResult || !id.empty() || m_running->unvouched))
        addStatus(*status);
    else if (m_crashHint.empty() && tellsOfCrash(line))
        m_crashHint = trimmed(line);
}

void PytestLog::addStatus(const StatusWord& status)
{
    if (status.outcome == Outcome::Absent)
        return;
    auto rest = status.rest;
    const bool isVouched = dropProgress(rest) || status.milliseconds > 0;
    if (const auto earlier = std::exchange(m_running->unvouched, {});
        earlier && m_results[*earlier].outcome == Outcome::Pass)
        m_results.withdraw(*earlier);
    const auto added = m_results.add(m_running->name, status.outcome, {}, status.milliseconds);
    m_running->hasResult |= status.kind == StatusWord::Kind::Result;
    m_running->wasRerun = status.kind == StatusWord::Kind::Rerun;
    m_crashHint.clear();
    if (!added)
        return;
    m_results[*added].retried = status.kind == StatusWord::Kind::Rerun;
    if (!isVouched && status.kind == StatusWord::Kind::Result)
        m_running->unvouched = added;
    if (status.outcome == Outcome::Pass && m_running->hidesSubtests)
        m_unconfirmed.push_back(*added);
    if (rest.starts_with('(') && hasCause(status.outcome)) {
        m_reasonOf = added;
        m_reason.take();
        continueReason(status.rest.substr(1));
    }
}

bool PytestLog::continueReason(std::string_view text)
{
    if (!m_reasonOf)
        return false;
    const bool hasProgress = dropProgress(text);
    std::string reason = m_reason.take();
    const bool isFirstLine = reason.empty();
    const bool ends =
        hasProgress
        || (text.ends_with(')') && std::ranges::count(text, ')') > std::ranges::count(text, '('));
    reason += ends && text.ends_with(')') ? text.substr(0, text.size() - 1) : text;
    // Lest it never end, the record has its first line at once.
    if (ends || isFirstLine)
        m_results.describe(*m_reasonOf, reason);
    if (ends)
        m_reasonOf.reset();
    else
        m_reason.add(reason);
    return true;
}

/// A line with the status before the name: those of the summary, and xdist's progress.
bool PytestLog::readSummary(std::string_view line)
{
    // Older versions put a subtest's description in front.
    if (const auto word = line.find(" SUBFAIL");
        word != std::string_view::npos && (line[0] == '(' || line[0] == '['))
        line.remove_prefix(word + 1);
    const auto status = leadingStatus(line);
    if (!status)
        return false;
    auto rest = status->rest;
    if (const auto file = rest.find(".py::");
        status->kind == StatusWord::Kind::Subtest && file != std::string_view::npos)
        rest.remove_prefix(rest.rfind(' ', file) + 1);
    auto id = leadingNodeId(rest);
    auto test = splitNodeId(id);
    if (const auto word = rest.substr(0, rest.find(' ')); !test && m_stage == Stage::Summary
                                                          && status->outcome == Outcome::Error
                                                          && word.ends_with(".py"))
        test = wholeFileTest(id = word);
    if (!test || status->outcome == Outcome::Absent)
        return test.has_value();

    rest = trimmed(rest.substr(id.size()));
    const auto message = rest.starts_with("- ")      ? rest.substr(2)
                         : m_stage == Stage::Summary ? rest
                                                     : "";
    const bool isRerun = status->kind == StatusWord::Kind::Rerun;
    std::optional<LogResults::Index> record;
    for (const auto at : m_stage == Stage::Summary || !message.empty()
                             ? m_results.recordsOf(*test, m_sessionStart)
                             : std::vector<LogResults::Index>()) {
        const bool isOpen =
            m_results.messageOf(at).empty() || status->kind == StatusWord::Kind::Result;
        if (m_results[at].outcome == status->outcome && m_results[at].retried == isRerun && isOpen
            && (!record || m_results.messageOf(at).empty()))
            record = at;
    }
    if (!record)
        record = m_results.add(*test, status->outcome, {}, status->milliseconds);
    if (!record)
        return true;
    m_results[*record].retried = isRerun;
    if (message.size() > m_results.messageOf(*record).size())
        m_results.describe(*record, message);
    // JUnit calls this an error.
    if (message.starts_with("worker '") && contains(message, "' crashed"))
        m_results[*record].outcome = Outcome::Error;
    if (m_running && m_running->name == *test)
        m_running->hasResult = true;
    return true;
}

void PytestLog::leaveTest()
{
    const auto test = std::exchange(m_running, {});
    const auto hint = std::exchange(m_crashHint, {});
    if (!test || test->hasResult || m_isDistributed)
        return;
    if (!hint.empty())
        m_results.add(test->name, Outcome::Error, hint);
    else if (m_inSession)
        m_results.damage(test->name.name + " started, and has no result");
}

void PytestLog::endSession(std::string_view tally)
{
    m_sections.attachTo(m_results, m_sessionStart);
    std::size_t listed = 0;
    bool namesFailure = false;
    for (auto at = m_sessionStart; at < m_results.size(); ++at) {
        listed += m_results[at].outcome == Outcome::Pass ? 1 : 0;
        namesFailure = namesFailure || invitesRetry(m_results[at].outcome);
    }
    m_results.info().partial |= listed < countInTally(tally, "passed");
    const auto failures = countInTally(tally, "failed") + countInTally(tally, "error")
                          + countInTally(tally, "errors");
    if (failures > 0 && !namesFailure)
        m_results.damage("pytest counts " + counted(failures, "failure")
                         + " that the log does not name as Python tests");
    m_results.endRun(false);
    m_unconfirmed.clear();
    m_sessionStart = m_results.size();
    m_stage = Stage::Progress;
    m_inSession = false;
    m_sawSession = true;
}

void PytestLog::endProcess(std::string_view cause)
{
    if (!cause.empty())
        m_crashHint = m_crashHint.empty() || m_crashHint == "Interrupted"
                          ? std::string(cause)
                          : std::string(cause) + ": " + m_crashHint;
    const bool isCutOff = m_inSession && m_crashHint.empty();
    // An error in its teardown would have been the next line.
    const bool endsInPass = m_results.size() > m_sessionStart
                            && m_results[m_results.size() - 1].outcome == Outcome::Pass;
    if (isCutOff && endsInPass && m_stage == Stage::Progress
        && (!m_running || m_running->hasResult
            || m_running->name == m_results.nameOf(m_results.size() - 1)))
        m_unconfirmed.push_back(m_results.size() - 1);
    leaveTest();
    if (m_inSession) {
        for (const auto pass : m_unconfirmed)
            m_results.withdraw(pass);
        m_results.info().partial = true;
    }
    if (isCutOff) {
        m_results.damage(
            "a session of pytest never ends"
            + (m_unconfirmed.empty()
                   ? ""
                   : "; " + counted(m_unconfirmed.size(), "result")
                         + " left out, since the missing part could turn a pass into a failure"));
    }
    m_sections.attachTo(m_results, m_sessionStart);
    m_unconfirmed.clear();
    m_sessionStart = m_results.size();
    m_stage = Stage::Progress;
    m_inSession = m_isDistributed = false;
}

} // namespace crosshatch
