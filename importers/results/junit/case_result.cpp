#include "importers/results/junit/case_result.h"

#include "models/domain/text.h"

#include <pugixml.hpp>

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

} // namespace

CaseResult readCaseResult(const pugi::xml_node& testcase)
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
    return result;
}

} // namespace crosshatch
