#include "importers/results/run_builder.h"

#include "importers/results/row_conflicts.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// One class of a report, and the few ways in which its tests' names hold their device.
struct ClassRows {
    struct Shape {
        std::string_view device;
        std::uint32_t tail = 0;
        SpellingId spelling{};
    };

    GroupId group{};
    Spelling plain;
    std::vector<Shape> shapes;
};

std::string deviceInName(const Spelling& spelling)
{
    return spelling.token.empty() ? spelling.device : spelling.token.substr(1);
}

} // namespace

RunBuilder::RunBuilder(TestCatalog& catalog, RunRecords existing, std::string givenColumn)
    : m_catalog(catalog),
      m_run{std::move(existing)},
      m_spellings(m_run.records.texts.spellings),
      m_chooser(std::move(givenColumn)),
      m_present(m_run.records.texts.placedReports())
{
}

void RunBuilder::add(const Report& report)
{
    const auto candidates = m_chooser.candidateDevices(report.info.path);
    std::vector<ClassRows> classes;
    for (std::uint32_t id = 0; id < report.groups.size(); ++id) {
        const auto [file, suites, className] = unpackGroup(report.groups[id]);
        auto [stem, device] = splitClass(className, candidates);
        classes.push_back({m_catalog.intern({rowFile(file), suites, stem}),
                           {std::string(file), std::string(className), std::move(device)}});
    }
    std::vector<MessageId> messages;
    for (std::uint32_t id = 0; id < report.messages.size(); ++id)
        messages.push_back(MessageId{m_run.records.texts.messages.intern(report.messages[id])});

    const auto spellingOf = [&](ClassRows& rows, std::string_view device, std::uint32_t tail) {
        for (const auto& shape : rows.shapes) {
            if (shape.tail == tail && shape.device == device)
                return shape.spelling;
        }
        Spelling spelling = rows.plain;
        if (!device.empty()) {
            spelling.token = "_" + std::string(device);
            spelling.tail = tail;
            m_chooser.observe(report.info.path, std::string(device));
        }
        rows.shapes.push_back({device, tail, m_spellings.intern(spelling)});
        return rows.shapes.back().spelling;
    };

    auto& attempts = m_pending.emplace_back(PendingReport{report.info}).attempts;
    attempts.reserve(report.records.size());
    std::string rowName;
    for (const Record& record : report.records) {
        ClassRows& rows = classes[record.group];
        const auto name = report.names[record.name];
        const auto token = findDeviceToken(name, rows.plain.device, candidates);
        const auto tail = token ? name.substr(token.position + 1 + token.device.size()) : "";
        rowName.assign(token ? name.substr(0, token.position) : name).append(tail);
        attempts.push_back({m_catalog.intern(rows.group, rowName),
                            spellingOf(rows, token.device, static_cast<std::uint32_t>(tail.size())),
                            messages[record.message], ReportId{}, record.detail,
                            record.milliseconds, record.outcome, record.retried});
    }
}

BuiltRun RunBuilder::finish()
{
    for (PendingReport& report : m_pending)
        place(std::move(report));
    for (auto& [column, attempts] : m_run.records.columns)
        separateConflictingRows(column, attempts, m_catalog, m_spellings);
    return std::move(m_run);
}

void RunBuilder::place(PendingReport report)
{
    auto& reports = m_run.records.texts.reports;
    auto& columns = report.info.columns;
    // Where the tests of each device go; null if the run already has them.
    std::map<std::string, std::vector<Attempt>*> destinations;
    const auto destinationOf = [&](const std::string& device) {
        const auto [entry, added] = destinations.try_emplace(device, nullptr);
        if (added) {
            auto [column, reason] = m_chooser.choose(report.info.path, device);
            auto& facts = m_run.records.facts;
            if (const auto renamed = facts.renamedColumns.find(column); renamed != facts.renamedColumns.end())
                column = renamed->second;
            facts.columns[column].reasons.insert(reason);
            m_run.reasons[column].insert(reason);
            if (m_present.emplace(report.info.digest, column).second)
                columns.push_back(column);
            if (std::ranges::count(columns, column) > 0)
                entry->second = report.attempts.empty() ? nullptr : &m_run.records.columns[column];
        }
        return entry->second;
    };

    if (report.attempts.empty())
        destinationOf("");
    for (Attempt attempt : report.attempts) {
        attempt.report = ReportId{static_cast<std::uint32_t>(reports.size())};
        if (auto* destination = destinationOf(deviceInName(m_spellings[attempt.spelling])))
            destination->push_back(attempt);
    }
    if (columns.empty()) {
        ++m_run.repeatedReports;
        return;
    }
    ++m_run.addedReports;
    reports.push_back(std::move(report.info));
}

} // namespace crosshatch
