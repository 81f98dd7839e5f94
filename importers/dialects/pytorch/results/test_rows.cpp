// A row for each testcase, as PyTorch uploads them and as ClickHouse exports them.

#include "importers/dialects/pytorch/results/record_source.h"
#include "importers/dialects/pytorch/results/row_reports.h"
#include "importers/results/reports/report_outcomes.h"
#include "models/domain/error.h"
#include "models/domain/test_catalog.h"
#include "models/domain/text.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace crosshatch {
namespace {

/// PyTorch gives up on a test when it has failed in this many processes.
constexpr std::size_t mostProcesses = 3;

struct TestRows {
    std::size_t failures = 0;
    std::size_t others = 0;
    bool hasPass = false;
    bool endsInPass = false;
    /// A failing row has reruns, so the job is one that tries failures again.
    bool wasRerun = false;
};

/// Tells which failing rows of one job were tried again. Rows name neither their process nor their
/// environment, and a job may run a file once for each of several backends.
void markRetriedRows(Report& report)
{
    auto& records = report.records;
    if (std::ranges::none_of(records, [](auto& one) { return !one.retried && isRed(one.outcome); }))
        return;
    const auto keyOf = [](const Record& one) { return std::uint64_t{one.group} << 32 | one.name; };
    std::unordered_map<std::uint64_t, TestRows> tests;
    for (std::size_t at = 0; at < records.size(); ++at) {
        if (records[at].retried)
            continue;
        TestRows& rows = tests[keyOf(records[at])];
        const bool failed = isRed(records[at].outcome);
        ++(failed ? rows.failures : rows.others);
        rows.wasRerun |= failed && at > 0 && records[at - 1].retried;
        rows.hasPass |= records[at].outcome == Outcome::Pass;
        rows.endsInPass = records[at].outcome == Outcome::Pass;
    }

    // How often a file ran shows in its tests that never failed.
    const auto fileOf = [&](std::uint64_t key) {
        return unpackGroup(report.groups[static_cast<std::uint32_t>(key >> 32)]).file;
    };
    std::map<std::string_view, std::size_t> roundsOfFile;
    for (const auto& [key, rows] : tests) {
        std::size_t& rounds = roundsOfFile[fileOf(key)];
        rounds = std::max(rounds, rows.failures == 0 ? rows.others : 0);
    }
    for (Record& record : records) {
        if (record.retried || !isRed(record.outcome))
            continue;
        const TestRows& rows = tests[keyOf(record)];
        const auto rounds = roundsOfFile[fileOf(keyOf(record))];
        record.retried = rows.hasPass && rows.others >= rounds
                         && rows.failures <= (mostProcesses - 1) * rows.others
                         && (rows.wasRerun || (rounds > 0 && rows.endsInPass));
    }
}

constexpr std::array<std::string_view, 4> eventKeys{"failure", "error", "skipped", "rerun"};

struct RowEvent {
    std::string_view type;
    std::string_view message;
    std::string_view text;
};

/// An object, or a tuple of type, message and text. That of a rerun has no type.
RowEvent eventOf(const Json& value)
{
    if (value.isObject())
        return {value["type"].text(), value["message"].text(), value["text"].text()};
    const auto parts = value.items();
    if (parts.size() >= 3)
        return {parts[0].text(), parts[1].text(), parts[2].text()};
    return {"", parts.empty() ? value.text() : parts[0].text(),
            parts.size() > 1 ? parts[1].text() : ""};
}

/// A Nested column is exported as an array for each member: "failure.message".
std::vector<RowEvent> nestedEvents(const Json& row, std::string_view key)
{
    std::vector<RowEvent> events;
    for (const auto& [suffix, member] : {std::pair(".type", &RowEvent::type),
                                         {".message", &RowEvent::message},
                                         {".text", &RowEvent::text}}) {
        const auto values = row[std::string(key) + suffix].items();
        events.resize(std::max(events.size(), values.size()));
        for (std::size_t at = 0; at < values.size(); ++at)
            events[at].*member = values[at].text();
    }
    return events;
}

bool hasEventKey(const Json& row, std::string_view key)
{
    return row[key] || row[std::string(key) + ".message"];
}

class TestRowReader {
public:
    TestRowReader(RecordSource& source, Reading& reading)
        : m_source(source),
          m_reading(reading),
          m_reports(source, Evidence::TestRows),
          m_isNested(std::ranges::any_of(source.record().members(),
                                         [](auto& one) { return contains(one.first, "."); }))
    {
    }

    void read()
    {
        do {
            if (!isEnvelope(m_source))
                addRow(m_source.record());
        } while (m_source.advance());

        m_reading.reports = m_reports.finish();
        for (Report& report : m_reading.reports) {
            report.rerunsDisabled = mentionsRerunOfDisabled(report);
            // Without a job, two rows of a test may as well be of two builds.
            if (report.info.job.id != 0)
                (report.rerunsDisabled ? markFailuresBesidePasses : markRetriedRows)(report);
            // The table of failed runs has the same rows as that of all.
            report.info.partial = !m_sawCleanRow;
        }
    }

private:
    /// The uploaded rows leave out what did not happen, while a table has each column in each row.
    /// Takes a row with no failure, error or skip.
    void requireOutcomeColumns(const Json& row)
    {
        const auto has = [&](std::string_view key) {
            return row.has(key) || (m_isNested && hasEventKey(row, key));
        };
        const auto isEmpty = [&](auto key) { return has(key) && eventsOf(row, key).empty(); };
        if (m_hasCheckedColumns || std::ranges::none_of(eventKeys, isEmpty))
            return;
        m_hasCheckedColumns = true;
        std::vector<std::string> missing;
        for (const std::string key : {"failure", "error", "skipped"}) {
            if (!has(key))
                missing.push_back('"' + key + '"');
        }
        if (!missing.empty())
            throw Error("has no column " + joined(missing, " or ")
                        + ", so a pass cannot be told from a test that broke or never ran; export "
                          "the columns failure, error, skipped and rerun");
        if (!has("rerun"))
            m_reading.warnings.emplace_back(
                "has no column \"rerun\", so a flaky test reads as a pass");
    }

    std::vector<RowEvent> eventsOf(const Json& row, std::string_view key) const
    {
        const Json value = row[key];
        if (!value)
            return m_isNested ? nestedEvents(row, key) : std::vector<RowEvent>();
        if (value.isList()) {
            std::vector<RowEvent> events;
            std::ranges::transform(value.items(), std::back_inserter(events), eventOf);
            return events;
        }
        const bool isNothing =
            !value.isObject()
            && (value.json() == "0" || value.json() == "false" || value.json() == "\"\"");
        return isNothing ? std::vector<RowEvent>() : std::vector{eventOf(value)};
    }

    void addRow(const Json& row)
    {
        auto place = m_reports.placeOf(row);
        if (!place)
            return;
        const auto reruns = eventsOf(row, "rerun");
        for (const RowEvent& rerun : reruns) {
            const Record earlier{
                .group = place->record.group, .name = place->record.name, .retried = true};
            addRecord(place->report, earlier,
                      {Outcome::Fail, rerun.message, std::string(rerun.text)});
        }
        TryResult result;
        for (const auto key : {"failure", "error", "skipped"}) {
            for (const auto& [type, message, text] : eventsOf(row, key))
                result.addEvent(key, type,
                                message.empty() && type != "pytest.xfail" ? firstLine(trimmed(text))
                                                                          : message,
                                text);
        }
        if (result.outcome == Outcome::Pass) {
            requireOutcomeColumns(row);
            result.outcome = outcomeOfStatus(row["status"].text(), row["result"].text());
        }
        m_sawCleanRow |=
            reruns.empty() && !isRed(result.outcome) && result.outcome != Outcome::XPass;
        addRecord(place->report, place->record, result);
    }

    RecordSource& m_source;
    Reading& m_reading;
    RowReports m_reports;
    bool m_isNested;
    bool m_sawCleanRow = false;
    bool m_hasCheckedColumns = false;
};

bool isTestRow(const Json& row)
{
    if (!row["classname"] || !row["name"])
        return false;
    if (hasEventKey(row, "failure"))
        return true;
    // A query that left out the column of failures would make every test a pass.
    const bool isFromTable = row["time_inserted"] || std::ranges::any_of(eventKeys, [&](auto key) {
                                 return row[key].isList() && row[key].items().empty();
                             });
    return !isFromTable && row["time"]
           && (row["invoking_file"] || row["workflow_id"] || row["job_id"] || row["file"]);
}

} // namespace

extern const RecordFormat testRowsFormat{isTestRow, [](RecordSource& source, Reading& reading) {
                                             TestRowReader(source, reading).read();
                                         }};

} // namespace crosshatch
