#include "importers/results/reports/report_outcomes.h"

#include "importers/results/reports/report_quirks.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>
#include <map>

namespace crosshatch {
namespace {

/// Each runner reports an expected failure that passed as a failure of its own wording.
bool isUnexpectedSuccess(std::string_view type, std::string_view message)
{
    auto line = trimmed(firstLine(message));
    if (type == "UnexpectedSuccess" || line.starts_with("[XPASS(strict)]"))
        return true;
    // Only where the message starts: an assertion may quote these words.
    for (const std::string_view prefix :
         {"Failed: ", "AssertionError: ", "RuntimeError: ", "Exception: "}) {
        if (line.starts_with(prefix))
            line.remove_prefix(prefix.size());
    }
    for (const ReportQuirks* quirks : partsOfDialects<&Dialect::quirks>()) {
        if (std::ranges::any_of(quirks->unexpectedSuccesses,
                                [&](std::string_view start) { return line.starts_with(start); }))
            return true;
    }
    return line == "Unexpected success" || line.starts_with("Unexpected success: ");
}

} // namespace

Outcome outcomeOfEvent(std::string_view tag, std::string_view type, std::string_view message)
{
    if (tag == "skipped")
        return type == "pytest.xfail" || type == "XFAIL" ? Outcome::XFail : Outcome::Skip;
    if (isUnexpectedSuccess(type, message))
        return Outcome::XPass;
    return tag == "failure" ? Outcome::Fail : Outcome::Error;
}

Outcome outcomeOfStatus(std::string_view status, std::string_view result)
{
    for (const auto& value : {lowered(status), lowered(result)}) {
        if (value == "notrun" || value == "disabled" || value == "skipped" || value == "suppressed")
            return Outcome::Skip;
        if (value == "fail" || value == "failed" || value == "failure")
            return Outcome::Fail;
        if (value == "error")
            return Outcome::Error;
    }
    return Outcome::Pass;
}

void markFailuresBesidePasses(Report& report)
{
    std::map<std::pair<std::uint32_t, std::uint32_t>, bool> passed;
    for (const Record& record : report.records) {
        if (isRed(record.outcome))
            passed[{record.group, record.name}] = false;
    }
    for (const Record& record : report.records) {
        if (const auto found = passed.find({record.group, record.name}); found != passed.end())
            found->second |= record.outcome == Outcome::Pass;
    }
    for (Record& record : report.records)
        record.retried |= isRed(record.outcome) && passed[{record.group, record.name}];
}

bool mentionsRerunOfDisabled(const Report& report)
{
    std::vector<bool> mentions(report.messages.size());
    for (const ReportQuirks* quirks : partsOfDialects<&Dialect::quirks>()) {
        const auto mark = quirks->onlyDisabledMark;
        for (std::uint32_t id = 0; !mark.empty() && id < report.messages.size(); ++id)
            mentions[id] = mentions[id] || contains(report.messages[id], mark);
    }
    return std::ranges::any_of(report.records, [&](const Record& record) {
        return record.outcome == Outcome::Skip && mentions[record.message];
    });
}

} // namespace crosshatch
