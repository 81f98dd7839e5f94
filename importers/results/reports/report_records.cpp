#include "importers/results/reports/report_records.h"

#include "importers/results/reports/limits.h"
#include "importers/results/reports/report_outcomes.h"
#include "importers/results/reports/report_quirks.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/test_catalog.h"
#include "models/domain/text.h"
#include "models/domain/utf8.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool startsWithException(std::string_view line)
{
    const auto type = line.substr(0, line.find(':'));
    const auto name = afterLast(type, '.');
    return !contains(type, " ") && !name.empty() && isUpper(name[0]);
}

std::uint32_t internClean(StringTable& table, std::string_view text, std::size_t mostBytes)
{
    if (text.size() > mostBytes)
        return table.intern(scrubbed(capped(text, mostBytes)));
    return needsScrubbing(text) ? table.intern(scrubbed(text)) : table.intern(text);
}

} // namespace

void TryResult::addEvent(std::string_view tag, std::string_view type, std::string_view said,
                         std::string_view text)
{
    if (const Outcome own = outcomeOfEvent(tag, type, said); severity(own) > severity(outcome)) {
        outcome = own;
        message = said;
    }
    traceback.append(traceback.empty() ? "" : "\n\n").append(text);
}

std::string_view exceptionLineIn(std::string_view traceback)
{
    auto found = firstLine(trimmed(traceback));
    std::string_view previous;
    for (const auto line : split(traceback, "\n")) {
        // pytest marks the exception with an E; Python puts it under the last indented frame.
        if (line.starts_with("E  ") && !previous.starts_with('E'))
            found = trimmed(line.substr(1));
        else if (previous.starts_with("  ") && startsWithException(line))
            found = line;
        previous = line;
    }
    return found;
}

std::string faultInNames(std::initializer_list<std::string_view> names)
{
    if (std::ranges::all_of(names, [](auto name) { return name.size() <= longestName; }))
        return {};
    return "a name is longer than " + std::to_string(longestName) + " bytes; its test was dropped";
}

Record recordFor(Report& report, const TestName& test)
{
    const auto group = packGroup({scrubbed(test.file), "", scrubbed(test.className)});
    return {.group = report.groups.intern(group),
            .name = internClean(report.names, test.name, longestName)};
}

void setTexts(Report& report, Record& record, std::string_view message, std::string_view traceback)
{
    const auto withCause =
        message.empty()
            ? ""
            : firstAnswerOf<&Dialect::quirks, &ReportQuirks::messageWithCause>(message, traceback);
    if (!withCause.empty())
        message = withCause;
    if (!message.empty())
        record.message = internClean(report.messages, message, longestMessage);
    traceback = trimmed(traceback);
    std::string withMessage;
    if (message.size() > longestMessage && !contains(traceback, firstLine(message)))
        traceback = withMessage = std::string(message) + "\n\n" + std::string(traceback);
    if (!traceback.empty())
        record.detail = DetailId{internClean(report.details, traceback, longestTraceback)};
}

void addRecord(Report& report, Record record, const TryResult& result)
{
    record.outcome = result.outcome;
    setTexts(report, record, result.message, result.traceback);
    report.records.push_back(record);
}

} // namespace crosshatch
