#include "importers/results/logs/pytest_sections.h"

#include "importers/results/logs/pytest_lines.h"
#include "importers/results/reports/limits.h"
#include "models/domain/attempt.h"
#include "models/domain/utf8.h"

#include <deque>
#include <map>
#include <utility>

namespace crosshatch {
namespace {

/// "T.test_x" for "ERROR at setup of T.test_x", and for the subtest "T.test_x (i=1)".
std::string testInTitle(std::string_view title)
{
    if (title.starts_with("ERROR collecting "))
        return wholeFileTest(title.substr(title.find("g ") + 2)).name;
    if (const auto of = title.find(" of ");
        title.starts_with("ERROR at ") && of != std::string_view::npos)
        title.remove_prefix(of + 4);
    return std::string(leadingNodeId("a.py::" + std::string(title)).substr(6));
}

} // namespace

void PytestSections::startPart(std::string_view banner)
{
    endSection();
    m_part = banner == "FAILURES" ? Part::Failures
             : banner == "ERRORS" ? Part::Errors
             : banner == "RERUNS" ? Part::Reruns
                                  : Part::None;
}

void PytestSections::read(std::string_view line)
{
    if (m_part == Part::None)
        return;
    if (const auto title = bannerTitle(line, '_'); !title.empty()) {
        endSection();
        m_title = title;
    } else if (const auto rule = bannerTitle(line, '-');
               rule.starts_with("Captured ") || rule.starts_with("generated xml")) {
        m_inCapturedOutput = true;
    } else if (!m_title.empty() && !m_inCapturedOutput) {
        m_text.add(line);
    }
}

void PytestSections::endSection()
{
    if (!m_title.empty())
        m_sections.push_back(
            {m_part, std::exchange(m_title, {}), capped(m_text.take(), 2 * longestTraceback)});
    m_inCapturedOutput = false;
}

void PytestSections::attachTo(LogResults& results, LogResults::Index first)
{
    startPart("");
    if (m_sections.empty())
        return;
    // Namesakes in two files, and the subtests of one test, take their sections in order.
    std::map<std::pair<Part, std::string>, std::deque<LogResults::Index>> waiting;
    for (auto at = first; at < results.size(); ++at) {
        const Record& record = results[at];
        if (!invitesRetry(record.outcome))
            continue;
        const auto [file, className, name] = results.nameOf(at);
        const auto part = record.retried                     ? Part::Reruns
                          : record.outcome == Outcome::Error ? Part::Errors
                                                             : Part::Failures;
        waiting[{part, className.empty() ? name : (className + ".").append(name)}].push_back(at);
    }
    for (const auto& [part, title, text] : std::exchange(m_sections, {})) {
        auto& records = waiting[{part, testInTitle(title)}];
        if (records.empty() && title.starts_with("ERROR collecting ")) {
            if (const auto added =
                    results.add(wholeFileTest(title.substr(title.find("g ") + 2)), Outcome::Error))
                records.push_back(*added);
        }
        if (records.empty())
            continue;
        // The summary cuts its messages to the width of the terminal.
        const auto known = results.messageOf(records.front());
        const bool isWhole = !known.empty() && !known.ends_with("...");
        results.describe(records.front(), isWhole ? known : exceptionLineIn(text), text);
        records.pop_front();
    }
}

} // namespace crosshatch
