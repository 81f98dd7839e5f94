#include "importers/results/run_builder.h"

#include "importers/results/archives/unpacking.h"
#include "importers/results/failed_jobs.h"
#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/rows/row_conflicts.h"
#include "importers/results/rows/stable_names.h"
#include "importers/results/run_merge.h"
#include "models/domain/retries.h"
#include "models/domain/text.h"
#include "models/suite/device_naming.h"
#include "models/suite/dialect.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

/// One class of a report, and the few ways in which its tests' names hold their device.
struct ClassRows {
    struct Shape {
        std::string_view device;
        std::uint32_t tail = 0;
        NameFormId nameForm{};
    };

    GroupId group{};
    NameForm plain;
    std::vector<Shape> shapes;
};

} // namespace

RunBuilder::RunBuilder(TestCatalog& catalog, RunRecords existing, std::string givenColumn)
    : m_catalog(catalog),
      m_run(std::move(existing)),
      m_nameForms(m_run.texts.nameForms),
      m_givenColumn(std::move(givenColumn))
{
}

void RunBuilder::add(const Report& report)
{
    m_directory.add(report.info, report.rerunsDisabled);
    const auto candidates = candidateDevices(report.info.path, m_givenColumn);
    const StableNames names(report);
    std::vector<ClassRows> classes;
    for (std::uint32_t id = 0; id < report.groups.size(); ++id) {
        const std::string& file = names.fileOf(id);
        auto [stem, device] = splitClass(names.classOf(id), candidates);
        const auto suites = unpackGroup(report.groups[id]).suites;
        classes.push_back({m_catalog.intern({rowFile(file), suites, withoutAddresses(stem)}),
                           {file, std::string(names.classOf(id)), std::move(device)}});
    }
    std::vector<MessageId> messages;
    for (std::uint32_t id = 0; id < report.messages.size(); ++id)
        messages.push_back(MessageId{m_run.texts.messages.intern(report.messages[id])});

    const auto nameFormOf = [&](ClassRows& rows, std::string_view device, std::uint32_t tail) {
        for (const auto& shape : rows.shapes) {
            if (shape.tail == tail && shape.device == device)
                return shape.nameForm;
        }
        NameForm nameForm = rows.plain;
        if (!device.empty()) {
            nameForm.token = "_" + std::string(device);
            nameForm.tail = tail;
        }
        rows.shapes.push_back({device, tail, m_nameForms.intern(nameForm)});
        return rows.shapes.back().nameForm;
    };

    auto& attempts = m_pending.emplace_back(PendingReport{report.info}).attempts;
    attempts.reserve(report.records.size());
    std::string rowName;
    for (const Record& record : report.records) {
        ClassRows& rows = classes[record.group];
        const auto [name, withAddresses] = names.nameOf(record);
        const auto token = findDeviceToken(name, rows.plain.device, candidates);
        const auto tail = token ? name.substr(token.position + 1 + token.device.size()) : "";
        rowName.assign(token ? name.substr(0, token.position) : name).append(tail);
        auto nameForm = nameFormOf(rows, token.device, static_cast<std::uint32_t>(tail.size()));
        if (!withAddresses.empty()) {
            NameForm exact = m_nameForms[nameForm];
            exact.nameWithAddresses = withAddresses;
            nameForm = m_nameForms.intern(exact);
        }
        attempts.push_back({m_catalog.intern(rows.group, rowName), nameForm,
                            messages[record.message], ReportId{}, record.detail,
                            record.milliseconds, record.outcome, record.retried});
    }
}

BuiltRun RunBuilder::finish(const Configuration& configuration)
{
    RunRecords& run = m_run;
    ColumnChooser chooser(m_givenColumn, configuration);
    findOrigins();
    settleRows(chooser, configuration);
    BuiltRun built{placeReports(run, std::move(m_pending), chooser)};

    for (CiJob& job : m_jobs)
        job.column = run.facts.corrected(chooser.columnOf(job));
    mergeJobs(run.facts.jobs, m_jobs);
    if (!configuration.reference.empty())
        run.facts.referenceBackend = configuration.reference;

    std::erase_if(run.columns, [](const auto& column) { return column.second.empty(); });
    std::erase_if(run.facts.columns,
                  [&](const auto& one) { return !run.columns.contains(one.first); });
    adoptMissingFiles(run, m_catalog);
    markSurvivorsOfDamage(run.texts.reports);
    for (auto& [column, attempts] : run.columns) {
        separateConflictingRows(column, attempts, m_catalog, m_nameForms);
        markRetriesInOtherReports(attempts, run.texts.reports);
    }
    markFailedJobs(run, built.reasons, m_catalog, m_nameForms);
    updateCaveats(run);
    built.records = std::move(run);
    return built;
}

void RunBuilder::findOrigins()
{
    const RunRecords& run = m_run;
    for (const auto* jobs : {&run.facts.jobs, &std::as_const(m_jobs)}) {
        for (const CiJob& job : *jobs)
            m_directory.add(job);
    }
    for (const ReportInfo& report : run.texts.reports) {
        const bool rerunsDisabled = std::ranges::any_of(report.columns, [](const auto& column) {
            return !variantOfRepeats().empty() && contains(column, variantOfRepeats());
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
    RunRecords& run = m_run;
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
        renameRows(report.attempts, {}, m_catalog, m_nameForms);
        pending.push_back(std::move(report));
    }
    std::ranges::move(m_pending, std::back_inserter(pending));
    m_pending = std::move(pending);
}

/// Takes out the devices that only the whole import or the configuration can tell.
void RunBuilder::settleRows(ColumnChooser& chooser, const Configuration& configuration)
{
    std::vector<TestsOfReport> reports;
    for (const auto& [info, attempts, origin, id] : m_pending) {
        const auto names = origin.key.name + " " + origin.key.runner + " "
                           + std::string(afterLast(info.path, '/'));
        reports.push_back({attempts, wordsIn(names), chooser.isSettled(origin)});
    }
    RowRules rules{.prefixes = configuration.prefixes};
    for (const DeviceNaming* naming : partsOfDialects<&Dialect::devices>()) {
        if (naming->findUnknown && rules.devices.empty())
            rules.devices = naming->findUnknown(reports, m_catalog, m_run.texts.nameForms);
    }
    for (const std::string& device : rules.devices)
        chooser.trust(device);
    rules.devices.insert(rules.devices.end(), configuration.backends.begin(),
                         configuration.backends.end());

    if (configuration.changesRows()) {
        for (auto& [column, attempts] : m_run.columns)
            renameRows(attempts, rules, m_catalog, m_nameForms);
    }
    for (PendingReport& report : m_pending) {
        if (!rules.devices.empty() || !rules.prefixes.empty())
            renameRows(report.attempts, rules, m_catalog, m_nameForms);
        if (chooser.isSettled(report.origin))
            continue;
        std::set<std::string_view> tokens;
        for (const Attempt& attempt : report.attempts) {
            const std::string& token = m_nameForms[attempt.nameForm].token;
            if (!token.empty() && tokens.insert(token).second)
                chooser.observe(report.origin, token.substr(1));
        }
    }
}

} // namespace crosshatch
