#include "importers/results/junit/case_result.h"

#include "importers/results/reports/report_outcomes.h"
#include "models/domain/text.h"

#include <pugixml.hpp>

#include <algorithm>
#include <span>

namespace crosshatch {
namespace {

std::string textOf(const pugi::xml_node& element)
{
    std::string text;
    for (const pugi::xml_node child : element.children()) {
        if (child.type() != pugi::node_element)
            text += child.value();
        else if (std::string_view(child.name()) == "stackTrace")
            text += child.text().get();
    }
    return text;
}

Outcome retriedOutcome(std::string_view tag)
{
    if (tag == "rerun" || tag == "flakyFailure" || tag == "rerunFailure")
        return Outcome::Fail;
    return tag == "flakyError" || tag == "rerunError" ? Outcome::Error : Outcome::Absent;
}

/// CTest writes `<skipped>` for a test that it could not start, and counts it as failed.
bool isCTestFailureToRun(const pugi::xml_node& testcase, std::string_view message)
{
    const auto attribute = [&](const char* name) {
        return std::string_view(testcase.attribute(name).value());
    };
    return attribute("status") == "notrun" && attribute("classname") == attribute("name")
           && !message.empty() && !message.starts_with("SKIP_") && message != "Disabled";
}

/// GoogleTest calls a test completed although a global environment kept it from starting. Its
/// time is then still zero, in the machine's time zone.
bool neverStarted(const pugi::xml_node& testcase)
{
    return std::string_view(testcase.attribute("result").value()) == "completed"
           && isFirstDayOfEpoch(testcase.attribute("timestamp").value());
}

} // namespace

SkipPlace placeOfSkip(std::string_view text)
{
    // "path.py:12: reason", or for a whole module "('path.py', 12, 'Skipped: reason')".
    const bool isTuple = text.starts_with("('");
    const std::string_view afterPath = isTuple ? ".py', " : ".py:";
    const auto end = firstLine(text).find(afterPath);
    if (end == text.npos)
        return {};
    const auto rest = text.substr(end + afterPath.size());
    const std::string_view digits(rest.begin(), std::ranges::find_if_not(rest, isDigit));
    if (digits.empty() || !rest.substr(digits.size()).starts_with(isTuple ? ',' : ':'))
        return {};
    constexpr std::size_t mostParts = 4;
    auto parts = split(text.substr(0, end), "/\\'(");
    std::erase(parts, "..");
    return {joined(std::span(parts).last(std::min(parts.size(), mostParts)), "/")
                + ".py:" + std::string(digits),
            end + afterPath.size() + digits.size() + 1};
}

bool isFirstDayOfEpoch(std::string_view timestamp)
{
    return timestamp.starts_with("1970-01-01") || timestamp.starts_with("1969-12-31");
}

CaseResult readCaseResult(const pugi::xml_node& testcase, bool hasClock)
{
    CaseResult result;
    for (const pugi::xml_node child : testcase.children()) {
        const std::string_view tag = child.name();
        const std::string_view type = child.attribute("type").value();
        std::string_view message = child.attribute("message").value();
        if (const Outcome retried = retriedOutcome(tag); retried != Outcome::Absent)
            result.retried.push_back({retried, message, textOf(child)});
        if (tag != "failure" && tag != "error" && tag != "skipped")
            continue;

        result.fromPytest |= type.starts_with("pytest.");
        if (message.empty() && type != "pytest.xfail")
            message = firstLine(trimmed(child.text().get()));
        result.last.addEvent(tag, type, message, textOf(child));
    }
    if (result.last.outcome == Outcome::Pass)
        result.last.outcome = outcomeOfStatus(testcase.attribute("status").value(),
                                              testcase.attribute("result").value());
    // GoogleTest gives no reason for a DISABLED_ test. This is CTest's word for one.
    if (result.last.outcome == Outcome::Skip && result.last.message.empty()
        && std::string_view(testcase.attribute("result").value()) == "suppressed")
        result.last.message = "Disabled";
    if (result.last.outcome == Outcome::Skip && isCTestFailureToRun(testcase, result.last.message))
        result.last.outcome = Outcome::Error;
    if (result.last.outcome == Outcome::Pass && hasClock && neverStarted(testcase))
        result.last = {Outcome::Error, "Never ran: a global test environment skipped or failed"};
    return result;
}

} // namespace crosshatch
