#include "importers/results/run_builder.h"

#include "importers/results/columns/job_columns.h"
#include "importers/results/columns/unknown_devices.h"
#include "importers/results/row_conflicts.h"
#include "importers/results/run_merge.h"
#include "models/domain/parallel.h"
#include "models/domain/text.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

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
      m_givenColumn(std::move(givenColumn))
{
}

void RunBuilder::add(const Report& report)
{
    m_directory.add(report.info, report.rerunsDisabled);
    const auto candidates = candidateDevices(report.info.path, m_givenColumn);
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

BuiltRun RunBuilder::finish(const Configuration& configuration)
{
    RunRecords& run = m_run.records;
    ColumnChooser chooser(m_givenColumn, configuration);
    findOrigins();
    settleRows(chooser, configuration);
    m_present = run.texts.placedReports();
    for (PendingReport& report : m_pending)
        place(std::move(report), chooser);
    fillColumns();

    for (CiJob& job : m_jobs)
        job.column = corrected(chooser.columnOf(job));
    mergeJobs(run.facts.jobs, m_jobs);
    if (!configuration.reference.empty())
        run.facts.referenceBackend = configuration.reference;

    std::erase_if(run.columns, [](const auto& column) { return column.second.empty(); });
    std::erase_if(run.facts.columns,
                  [&](const auto& one) { return !run.columns.contains(one.first); });
    adoptMissingFiles(run, m_catalog);
    for (auto& [column, attempts] : run.columns)
        separateConflictingRows(column, attempts, m_catalog, m_spellings);
    updateCaveats(run);
    return std::move(m_run);
}

void RunBuilder::findOrigins()
{
    const RunRecords& run = m_run.records;
    for (const auto* jobs : {&run.facts.jobs, &std::as_const(m_jobs)}) {
        for (const CiJob& job : *jobs)
            m_directory.add(job);
    }
    for (const ReportInfo& report : run.texts.reports) {
        const bool rerunsDisabled = std::ranges::any_of(report.columns, [](const auto& column) {
            return contains(column, "rerun_disabled_tests");
        });
        m_directory.add(report, rerunsDisabled);
    }
    if (m_givenColumn.empty())
        reopenNewlyNamed();
    for (PendingReport& report : m_pending)
        report.origin = m_directory.originOf(report.info);
}

/// A list of jobs may arrive after their reports, and must give the same run as if it came first.
void RunBuilder::reopenNewlyNamed()
{
    RunRecords& run = m_run.records;
    const auto wasGiven = [&](const std::string& column) {
        return run.facts.columns[column].reasons.contains(std::string(givenColumnReason));
    };
    std::map<ReportId, PendingReport> reopened;
    for (std::uint32_t id = 0; id < run.texts.reports.size(); ++id) {
        ReportInfo& report = run.texts.reports[id];
        if (report.job.id == 0 || std::ranges::any_of(report.columns, wasGiven)
            || m_directory.originOf(report).key == report.job)
            continue;
        reopened[ReportId{id}] = {.info = report, .id = ReportId{id}};
        report.columns.clear();
    }
    if (reopened.empty())
        return;
    for (auto& [column, attempts] : run.columns) {
        std::erase_if(attempts, [&](const Attempt& attempt) {
            const auto found = reopened.find(attempt.report);
            if (found != reopened.end())
                found->second.attempts.push_back(attempt);
            return found != reopened.end();
        });
    }
    // In front, so that a second copy in this import is the one that counts as repeated.
    std::vector<PendingReport> pending;
    for (auto& [id, report] : reopened) {
        renameRows(report.attempts, {}, m_catalog, m_spellings);
        pending.push_back(std::move(report));
    }
    std::ranges::move(m_pending, std::back_inserter(pending));
    m_pending = std::move(pending);
}

/// Takes out the devices that only the whole import or the configuration can tell.
void RunBuilder::settleRows(ColumnChooser& chooser, const Configuration& configuration)
{
    UnknownDeviceFinder finder(m_catalog, m_run.records.texts.spellings);
    for (const auto& [info, attempts, origin, id] : m_pending) {
        const auto names = origin.key.name + " " + origin.key.runner + " "
                           + std::string(afterLast(info.path, '/'));
        finder.examine(attempts, wordsIn(names), chooser.isSettled(origin));
    }
    RowRules rules{finder.devices(), configuration.prefixes};
    for (const std::string& device : rules.devices)
        chooser.trust(device);
    rules.devices.insert(rules.devices.end(), configuration.backends.begin(),
                         configuration.backends.end());

    if (configuration.changesRows()) {
        for (auto& [column, attempts] : m_run.records.columns)
            renameRows(attempts, rules, m_catalog, m_spellings);
    }
    for (PendingReport& report : m_pending) {
        if (!rules.devices.empty() || !rules.prefixes.empty())
            renameRows(report.attempts, rules, m_catalog, m_spellings);
        if (chooser.isSettled(report.origin))
            continue;
        std::set<std::string_view> tokens;
        for (const Attempt& attempt : report.attempts) {
            const std::string& token = m_spellings[attempt.spelling].token;
            if (!token.empty() && tokens.insert(token).second)
                chooser.observe(report.origin, token.substr(1));
        }
    }
}

void RunBuilder::fillColumns()
{
    std::vector placed(std::move_iterator(m_placed.begin()), std::move_iterator(m_placed.end()));
    forEachInParallel(placed.size(), [&](std::size_t at) {
        auto& [column, shares] = placed[at];
        std::size_t size = column->size();
        for (const auto& share : shares)
            size += share.size();
        column->reserve(size);
        for (auto& share : shares) {
            const auto taken = std::move(share);
            column->insert(column->end(), taken.begin(), taken.end());
        }
        sortByTest(*column);
    });
}

std::string RunBuilder::corrected(const std::string& column) const
{
    const auto& corrections = m_run.records.facts.renamedColumns;
    const auto found = corrections.find(column);
    return found == corrections.end() ? column : found->second;
}

void RunBuilder::place(PendingReport report, const ColumnChooser& chooser)
{
    auto& reports = m_run.records.texts.reports;
    const auto earlierColumns = std::exchange(report.info.columns, {});
    auto& columns = report.info.columns;
    // Where the tests of each device go; null if the run already has them.
    std::map<std::string, std::vector<Attempt>*> destinations;
    const auto destinationOf = [&](const std::string& device) {
        const auto [entry, added] = destinations.try_emplace(device, nullptr);
        if (added) {
            const auto [guessed, reason] = chooser.choose(report.origin, device);
            const auto column = corrected(guessed);
            if (!report.attempts.empty()) {
                m_run.records.facts.columns[column].reasons.insert(reason);
                m_run.reasons[column].insert(reason);
            }
            if (m_present.emplace(report.info.digest, column).second)
                columns.push_back(column);
            if (std::ranges::count(columns, column) > 0)
                entry->second = &m_run.records.columns[column];
        }
        return entry->second;
    };

    if (report.attempts.empty())
        destinationOf("");
    const auto id = report.id.value_or(ReportId{static_cast<std::uint32_t>(reports.size())});
    std::unordered_map<SpellingId, std::vector<Attempt>*> bySpelling;
    for (Attempt& attempt : report.attempts) {
        if (const auto [entry, added] = bySpelling.try_emplace(attempt.spelling); added)
            entry->second = destinationOf(deviceInName(m_spellings[attempt.spelling]));
        attempt.report = id;
    }
    std::map<std::vector<Attempt>*, std::vector<Attempt>> shares;
    if (destinations.size() == 1) {
        shares[destinations.begin()->second] = std::move(report.attempts);
    } else {
        for (const Attempt& attempt : report.attempts)
            shares[bySpelling[attempt.spelling]].push_back(attempt);
    }
    shares.erase(nullptr);
    for (auto& [destination, share] : shares)
        m_placed[destination].push_back(std::move(share));
    report.info.job = report.origin.key;
    if (report.id) {
        m_run.movedReports += std::ranges::is_permutation(columns, earlierColumns) ? 0 : 1;
        reports[raw(id)] = std::move(report.info);
    } else if (columns.empty()) {
        ++m_run.repeatedReports;
    } else {
        ++m_run.addedReports;
        reports.push_back(std::move(report.info));
    }
}

} // namespace crosshatch
