#include "importers/results/run_builder.h"

#include "importers/results/failed_jobs.h"
#include "importers/results/jobs/ci_jobs.h"
#include "importers/results/rows/copied_rows.h"
#include "importers/results/rows/parameter_rows.h"
#include "importers/results/rows/recorded_names.h"
#include "importers/results/run_merge.h"
#include "importers/results/run_settling.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_naming.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

JobDirectory directoryOf(std::span<const PendingReport> reports, const std::vector<CiJob>& jobs,
                         const RunRecords& earlier)
{
    JobDirectory directory;
    for (const PendingReport& report : reports)
        directory.add(report.info, report.rerunsDisabled);
    for (const auto* list : {&earlier.facts.jobs, &jobs}) {
        for (const CiJob& job : *list)
            directory.add(job);
    }
    const auto isOfRepeats = [](const std::string& column) {
        return !variantOfRepeats().empty() && contains(column, variantOfRepeats());
    };
    for (const ReportInfo& report : earlier.texts.reports)
        directory.add(report, std::ranges::any_of(report.columns, isOfRepeats));
    return directory;
}

/// Those that only the whole import can tell.
std::vector<std::string> unknownDevices(std::span<const PendingReport> reports,
                                        const ColumnChooser& chooser, const TestCatalog& catalog,
                                        const RunTexts& texts)
{
    std::vector<TestsOfReport> tests;
    for (const PendingReport& report : reports) {
        const JobKey& job = report.origin.key;
        const auto names =
            job.name + " " + job.runner + " " + std::string(afterLast(report.info.path, '/'));
        tests.push_back({report.attempts, wordsIn(names), chooser.isSettled(report.origin)});
    }
    return firstAnswerOf<&Dialect::devices, &DeviceNaming::findUnknown>(tests, catalog,
                                                                        texts.nameForms);
}

/// Those that have a column already, and that tests' names hold.
void recallDevices(const RunRecords& run, ColumnChooser& chooser)
{
    std::set<std::string_view> devices;
    for (const NameForm& nameForm : run.texts.nameForms) {
        if (!nameForm.token.empty())
            devices.insert(std::string_view(nameForm.token).substr(1));
    }
    for (const auto& [column, attempts] : run.columns) {
        if (devices.contains(column))
            chooser.recall(column);
    }
}

void showDevices(const PendingReport& report, const NameFormTable& nameForms,
                 ColumnChooser& chooser)
{
    if (chooser.isSettled(report.origin))
        return;
    std::set<std::string_view> tokens;
    for (const Attempt& attempt : report.attempts) {
        const std::string& token = nameForms[attempt.nameForm].token;
        if (!token.empty() && tokens.insert(token).second)
            chooser.observe(report.origin, token.substr(1));
    }
}

} // namespace

RunBuilder::RunBuilder(TestCatalog& catalog, RunRecords existing, std::string givenColumn)
    : m_catalog(catalog),
      m_run(std::move(existing)),
      m_nameForms(m_run.texts.nameForms),
      m_givenColumn(std::move(givenColumn))
{
    // An older release gave each copy a row of its own, which a further attempt would miss.
    for (auto& [column, attempts] : m_run.columns)
        shareRowsOfCopies(attempts, m_catalog, m_nameForms);
}

void RunBuilder::add(const Report& report)
{
    ReportInfo info = report.info;
    info.recording = recordingOf(report);
    auto devices = candidateDevices(info.path, m_givenColumn);
    if (info.recording && !info.recording->run.accelerator.empty())
        devices.emplace_back(deviceOf(info.recording->run.accelerator));
    m_pending.push_back({std::move(info),
                         attemptsOf(report, devices, m_catalog, m_nameForms, m_run.texts.messages),
                         report.rerunsDisabled, mayHaveParameters(report)});
}

BackendValues RunBuilder::backendValues(const Configuration& configuration,
                                        const DeclaredValues& declared) const
{
    std::vector<std::span<const Attempt>> results;
    std::vector<const Recording*> recordings;
    for (const PendingReport& report : m_pending) {
        if (report.mayHaveParameters)
            results.emplace_back(report.attempts);
        if (report.mayHaveParameters && report.info.recording)
            recordings.push_back(report.info.recording.get());
    }
    BackendValues backends;
    if (!results.empty() && !configuration.parameters) {
        for (const auto& [column, attempts] : m_run.columns)
            results.emplace_back(attempts);
        backends = learnBackends(results, recordings, declared, m_catalog, m_nameForms);
    }
    for (const std::string& value : configuration.parameters.value_or(configuration.backends)) {
        const bool isLibrary = backends.kindOf(value) == ValueKind::Library;
        backends.added[backendInValue(value)] = isLibrary ? ValueKind::Library : ValueKind::Device;
    }
    backends.isComplete = configuration.parameters.has_value();
    return backends;
}

std::set<ReportId> RunBuilder::reportsWithNewBackend(const BackendValues& backends) const
{
    std::set<ReportId> reports;
    if (backends.added.empty())
        return reports;
    for (const auto& [column, attempts] : m_run.columns) {
        const auto facts = m_run.facts.columns.find(column);
        if (facts != m_run.facts.columns.end()
            && std::ranges::any_of(facts->second.reasons, isUsersChoice))
            continue;
        for (const Attempt& attempt : attempts) {
            const NameForm& nameForm = m_nameForms[attempt.nameForm];
            const auto found = findDeviceParameter(
                nameForm.nameWithDevice(m_catalog.name(attempt.test)), backends);
            if (backends.added.contains(found.device) && found.name != nameForm.parameter.name)
                reports.insert(attempt.report);
        }
    }
    return reports;
}

BuiltRun RunBuilder::finish(const Configuration& configuration, const DeclaredValues& declared)
{
    const BackendValues backends = backendValues(configuration, declared);
    const JobDirectory directory = directoryOf(m_pending, m_jobs, m_run);
    auto reports = m_givenColumn.empty()
                       ? takeNewlyNamed(m_run, directory, reportsWithNewBackend(backends))
                       : std::vector<PendingReport>();
    for (PendingReport& report : reports)
        renameRows(report.attempts, {}, m_catalog, m_nameForms);
    // Behind those, so that a second copy in this import is the one that counts as repeated.
    std::ranges::move(m_pending, std::back_inserter(reports));
    for (PendingReport& report : reports)
        report.origin = directory.originOf(report.info);

    ColumnChooser chooser(m_givenColumn, configuration);
    RowRules rules{unknownDevices(reports, chooser, m_catalog, m_run.texts),
                   configuration.prefixes};
    for (const std::string& device : rules.devices)
        chooser.trust(device);
    recallDevices(m_run, chooser);
    std::ranges::copy(configuration.backends, std::back_inserter(rules.devices));
    if (configuration.changesRows()) {
        for (auto& [column, attempts] : m_run.columns)
            renameRows(attempts, rules, m_catalog, m_nameForms);
    }
    for (PendingReport& report : reports) {
        if (!rules.devices.empty() || !rules.prefixes.empty())
            renameRows(report.attempts, rules, m_catalog, m_nameForms);
        if (report.mayHaveParameters
            && (report.id || backends.isComplete || !backends.added.empty()))
            findDeviceParameters(report.attempts, backends, m_catalog, m_nameForms);
        showDevices(report, m_nameForms, chooser);
    }

    PlacedReports placed = placeReports(m_run, std::move(reports), chooser, m_catalog, m_nameForms);
    for (CiJob& job : m_jobs)
        job.column = m_run.facts.corrected(chooser.columnOf(job));
    mergeJobs(m_run.facts.jobs, m_jobs);
    if (!configuration.reference.empty())
        m_run.facts.referenceBackend = configuration.reference;

    settleColumns(m_run, m_catalog, m_nameForms);
    markFailedJobs(m_run, placed.reasons, m_catalog, m_nameForms);
    updateCaveats(m_run);
    return {std::move(placed), std::move(m_run)};
}

} // namespace crosshatch
