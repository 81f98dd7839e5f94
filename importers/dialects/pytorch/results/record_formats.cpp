#include "importers/dialects/pytorch/results/csv_records.h"
#include "importers/dialects/pytorch/results/json_records.h"
#include "importers/results/reports/report_format.h"
#include "models/domain/registry.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

// The first that recognises a record reads the file.
// clang-format off
CROSSHATCH_REGISTER(RecordFormat, recordFormats,
    hudStatusesFormat,
    testRowsFormat,
    ascendShardFormat,
    hudJobsFormat,
    testListsFormat);
// clang-format on

namespace {

/// Why a file that lies among results, and is easily taken for them, holds none.
std::string refusalOf(const Json& record)
{
    const auto firstValue = [](const Json& object) {
        return object.members().empty() ? Json() : object.members().front().second;
    };
    const auto inList = [&](const char* key) {
        return record[key].items().empty() ? Json() : record[key].items().front();
    };
    if (const auto error = record["error"].text(); !error.empty())
        return "an error reply, not results: " + scrubbed(firstLine(error).substr(0, 300));
    if (record["successes"] || inList("results")["frequency"])
        return "counts for each class or file, which name no test";
    if (record["meta"] && record["data"])
        return "the query gave no rows";
    if (record["shas"] && record["title"])
        return "a pull request's list of commits, not results; `crosshatch pull hud` fetches those";
    if (record["sizeInBytes"] || record["artifacts"])
        return "a list of artifacts, not results; download them, or use `crosshatch pull`";
    if (inList("tests")["last_run"])
        return "names of tests from a search, with no outcomes";
    if (record["captures"] && record["name"])
        return "Dr. CI's rules for flaky jobs, not results";
    if (record["classname"] && record["name"])
        return std::string(noOutcomeColumns);
    if (firstValue(firstValue(record["default"])).kind() == Json::Kind::Number)
        return "running times of test files, not results";
    if (firstValue(record)["category"] && contains(record.members().front().first, "::"))
        return "a vendor's skip list, not results; `crosshatch skips` reads it in its repository";
    return {};
}

void readRecords(RecordSource& source, bool looksLikeResults, Reading& reading)
{
    bool hasRecord = source.advance();
    // A first row that has lost its name must not cost the others.
    if (const Json& first = source.record();
        hasRecord && first["classname"] && first["time"] && !first["name"] && !first["tests"]) {
        source.damage("a row names no test and was dropped");
        hasRecord = source.advance();
    }
    for (const RecordFormat& format : recordFormats) {
        if (hasRecord && format.recognise(source.record())) {
            format.read(source, reading);
            // A run must remember that this file was there, even if all of it is lost.
            if (reading.faults > 0 && reading.reports.empty() && reading.lists.empty())
                reading.reports.emplace_back();
            return;
        }
    }
    if (reading.faults > 0 && looksLikeResults)
        throw Error(reading.warnings.front());
    reading = {.refusal = hasRecord             ? refusalOf(source.record())
                          : reading.faults == 0 ? "holds no rows"
                                                : ""};
}

Recognition recogniseJson(std::string_view fileName, std::string_view head)
{
    head = trimmed(head);
    const bool isNamed = fileName.ends_with(".json") || fileName.ends_with(".jsonl");
    if (head.empty())
        return fileName.ends_with(".jsonl") ? Recognition::Broken : Recognition::No;
    // A log may start with a bracket too.
    const auto second = trimmed(head.substr(1)).substr(0, 1);
    const bool isJson =
        head[0] == '{' ? second == "\"" : head[0] == '[' && (second == "{" || head == "[]");
    return isJson || (isNamed && contains(head, "\n{")) ? Recognition::Yes : Recognition::No;
}

void readJson(TextStream& stream, Reading& reading)
{
    const bool looksLikeResults =
        std::ranges::any_of(split("\"classname\" \"invoking_file\" \"nodeid\" \"shard_type\" "
                                  "\"shaGrid\" \"workflowId\" (__main__.",
                                  " "),
                            [&](std::string_view clue) { return contains(stream.head(), clue); });
    JsonRecords records(stream, reading);
    try {
        readRecords(records, looksLikeResults, reading);
    } catch (const Error&) {
        // A profiler's trace may be past our limits, and is none of our business.
        if (looksLikeResults)
            throw;
        reading = {};
    }
}

Recognition recogniseCsv(std::string_view fileName, std::string_view head)
{
    // Sources and notes may quote a header.
    const bool isOtherKind =
        fileName.ends_with(".py") || fileName.ends_with(".md") || fileName.ends_with(".sql");
    // ClickHouse's plain CSV has no header, and deserves to be told so.
    const bool hasArrays = fileName.ends_with(".csv") && contains(head, "\"[]\"");
    return hasArrays || (!isOtherKind && hasTestTableHeader(head)) ? Recognition::Yes
                                                                   : Recognition::No;
}

} // namespace

extern const ReportFormat jsonFormat{"JSON from the HUD, ClickHouse or Ascend", recogniseJson,
                                     readJson};

extern const ReportFormat csvFormat{"ClickHouse CSV with a header", recogniseCsv,
                                    [](TextStream& stream, Reading& reading) {
                                        CsvRecords records(stream, reading);
                                        reading.refusal = records.faultInHeader();
                                        if (reading.refusal.empty())
                                            readRecords(records, true, reading);
                                    }};

} // namespace crosshatch
