#include "tests/support/reports.h"

#include "models/domain/text.h"

namespace crosshatch {
namespace {

std::string xmlEscaped(std::string_view text)
{
    std::string escaped;
    for (const char c : text)
        escaped +=
            contains("<>&\"\n", {&c, 1}) ? "&#" + std::to_string(c) + ";" : std::string(1, c);
    return escaped;
}

std::string resultElement(const ReportedCase& reported, const std::string& name)
{
    const auto element = [&](const std::string& tag) {
        return "<" + tag + " message=\"" + xmlEscaped(reported.message) + "\">Traceback of " + name
               + "</" + tag + ">";
    };
    switch (reported.outcome) {
    case Outcome::Fail:
        return element("failure");
    case Outcome::Error:
        return element("error");
    case Outcome::Flaky:
        return element("rerun");
    case Outcome::Skip:
    case Outcome::XFail:
        return "<skipped type=\"pytest." + std::string(nameOf(reported.outcome)) + "\" message=\""
               + xmlEscaped(reported.message) + "\"/>";
    case Outcome::XPass:
        return "<failure message=\"Unexpected success\">Unexpected success</failure>";
    case Outcome::Pass:
    case Outcome::Absent:
        break;
    }
    return "";
}

} // namespace

std::string pytestReport(const ReportedCases& cases, int minute)
{
    const auto twoDigits = [](int number) { return std::to_string(100 + number).substr(1); };
    std::string xml =
        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<testsuites><testsuite name=\"pytest\"";
    if (minute > 0)
        xml += " timestamp=\"2026-03-02T" + twoDigits(minute / 60) + ":" + twoDigits(minute % 60)
               + ":00\"";
    xml += ">\n";
    for (const ReportedCase& reported : cases) {
        const std::string_view id = reported.nodeId;
        const auto classAt = id.find("::") + 2;
        const auto nameAt = id.find("::", classAt) + 2;
        const auto file = id.substr(0, classAt - 2);
        const auto owner = id.substr(classAt, nameAt - 2 - classAt);
        const auto name = xmlEscaped(id.substr(nameAt));
        xml += "<testcase classname=\"" + replaced(beforeLast(file, '.'), '/', '.')
               + (owner.empty() ? "" : ".") + xmlEscaped(owner) + "\" name=\"" + name + "\" file=\""
               + xmlEscaped(file) + "\" time=\"0.25\">" + resultElement(reported, name)
               + "</testcase>\n";
    }
    return xml + "</testsuite></testsuites>\n";
}

} // namespace crosshatch
