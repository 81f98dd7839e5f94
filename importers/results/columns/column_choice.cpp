#include "importers/results/columns/column_choice.h"

#include "importers/results/archives/unpacking.h"
#include "importers/results/jobs/ci_jobs.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/device_parameters.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The words of a folder or file name. Runners name folders after test files, and "test_cuda" says
/// nothing of where it ran, so such names have none.
std::vector<std::string> wordsOf(std::string_view name)
{
    const auto text = lowered(withoutArchiveSuffix(name));
    const auto at = text.find("test_");
    const bool aboutResults = contains(text, "result") || contains(text, "report");
    if (at != std::string::npos && (at == 0 || text[at - 1] == '.') && !aboutResults)
        return {};
    return wordsIn(text);
}

/// The paths of the folders and archives around a file, innermost first.
std::vector<std::string_view> foldersOf(std::string_view path)
{
    std::vector<std::string_view> folders;
    for (path = beforeLast(path, '/'); !path.empty(); path = beforeLast(path, '/'))
        folders.push_back(path);
    return folders;
}

bool isNamedFor(std::string_view folder, const std::string& device)
{
    const auto name = afterLast(folder, '/');
    return lowered(withoutArchiveSuffix(name)) == device
           || std::ranges::count(wordsOf(name), device) > 0;
}

ColumnChoice byFolder(std::string column, std::string_view folder)
{
    const auto name = afterLast(folder, '/');
    const std::string kind = withoutArchiveSuffix(name) == name ? "folder" : "archive";
    return {std::move(column), kind + " \"" + std::string(name) + "\""};
}

std::vector<std::string> variantsOf(const ReportOrigin& origin)
{
    auto variants = origin.job ? columnOfJob(*origin.job).variants : std::vector<std::string>();
    for (const auto folder : foldersOf(origin.path)) {
        const auto name = afterLast(folder, '/');
        if (firstAnswerOf<&Dialect::variants, &ColumnVariants::isFolderOfVariant>(name))
            variants.emplace_back(name);
    }
    if (origin.rerunsDisabled)
        variants.emplace_back(variantOfRepeats());
    return variants;
}

constexpr const char* recordedReason = "the recorder";

std::string acceleratorOf(const ReportOrigin& origin)
{
    return origin.recording ? origin.recording->run.accelerator : "";
}

/// Names cannot tell a backend from the one whose device it borrows, nor always the mode.
void refineByRecording(ColumnChoice& choice, const ReportOrigin& origin)
{
    const RecordedRun& run = origin.recording->run;
    const std::string guessed = choice.column;
    const auto named = backendOf(guessed);
    auto toolkits = run.versions;
    toolkits.emplace(run.accelerator, "");
    for (const auto& [backend, version] : toolkits) {
        if (isKnownBackend(backend) && deviceOf(backend) == named && backend != named)
            choice.column = backend + guessed.substr(named.size());
    }
    if (!origin.job && named == guessed && variantsOf(origin).empty())
        choice.column = columnName(
            choice.column, firstAnswerOf<&Dialect::variants, &ColumnVariants::ofFlags>(run.flags));
    if (choice.column != guessed && choice.reason != recordedReason)
        choice.reason += std::string(" and ") + recordedReason;
}

std::string sourceKey(const ReportOrigin& origin)
{
    if (origin.key.id != 0)
        return "\n" + std::to_string(origin.key.id);
    return origin.key.name.empty() ? origin.path : "\n" + origin.key.name;
}

} // namespace

bool isUsersChoice(std::string_view reason)
{
    return reason == givenColumnReason || reason.starts_with("rule \"");
}

std::vector<std::string> candidateDevices(std::string_view path, std::string_view givenColumn)
{
    if (!givenColumn.empty())
        return {lowered(backendOf(givenColumn))};
    std::vector<std::string> candidates;
    for (const auto folder : foldersOf(path)) {
        const auto name = afterLast(folder, '/');
        auto words = wordsOf(name);
        // A backend that borrows another's tests may also generate some under its own name.
        if (const auto backend = knownBackendAmong(words); !backend.empty())
            return deviceOf(backend) == backend ? std::vector<std::string>() : std::vector{backend};
        if (words.size() > 1)
            words.push_back(lowered(withoutArchiveSuffix(name)));
        std::ranges::copy_if(words, std::back_inserter(candidates),
                             [](const auto& word) { return word.size() > 1; });
    }
    return candidates;
}

ColumnChooser::ColumnChooser(std::string givenColumn, const Configuration& configuration)
    : m_givenColumn(std::move(givenColumn)),
      m_configuration(configuration),
      m_moreBackends(configuration.backends.begin(), configuration.backends.end())
{
}

bool ColumnChooser::isSettled(const ReportOrigin& origin) const
{
    return !fromRules(origin).column.empty() || !fromNames(origin).column.empty();
}

void ColumnChooser::observe(const ReportOrigin& origin, const std::string& device)
{
    if (isSettled(origin))
        return;
    if (isBackend(device)) {
        m_devicesOfSource[sourceKey(origin)].insert(device);
        if (!origin.job)
            m_looseDevices.insert(device);
    }
    for (const auto folder : foldersOf(origin.path)) {
        if (!isKnownBackend(device) && isNamedFor(folder, device))
            m_confirmedFolders.emplace(folder, device);
    }
}

ColumnChoice ColumnChooser::choose(const ReportOrigin& origin, const std::string& device) const
{
    if (auto choice = fromRules(origin); !choice.column.empty())
        return choice;
    auto choice = fromNames(origin);
    if (choice.column.empty())
        choice = fromTests(origin, device);
    if (origin.recording)
        refineByRecording(choice, origin);
    const auto guessed = columnName(choice.column, variantsOf(origin));
    choice.column = withAlias(guessed);
    if (choice.column != guessed)
        choice.reason += " and an alias";
    return choice;
}

ColumnChoice ColumnChooser::choose(const ReportOrigin& origin,
                                   const DeviceParameter& parameter) const
{
    ColumnChoice choice = choose(origin, "");
    const auto machine = lowered(backendOf(choice.column));
    choice.parameter = parameter;
    choice.parameter.isOfMachine = parameter.device == machine;
    if (parameter.name == machine || parameter.name == deviceOf(machine))
        return choice;
    // The user, a CI job and a suite's own device classes each name the whole column.
    if (isUsersChoice(choice.reason) || origin.job || choice.reason.starts_with("test names")) {
        choice.parameter = parameter.keptInRow();
        return choice;
    }
    // Any machine has a CPU, so that tells something only of a case that needs more.
    const bool tellsNothing =
        machine == "default" || parameter.device == machine
        || (machine == "cpu"
            && (choice.reason == recordedReason || !isKnownBackend(parameter.device)));
    const auto rest = choice.column.substr(machine.size());
    choice.column =
        withAlias(columnOnMachine(parameter.name, tellsNothing ? "default" + rest : choice.column));
    choice.reason = std::string(parameterReason) + " \"" + parameter.name + "\""
                    + (tellsNothing ? "" : " and " + choice.reason);
    return choice;
}

std::string ColumnChooser::columnOf(const CiJob& job) const
{
    const auto origin = JobDirectory::originOf(job);
    if (!origin.job)
        return {};
    const auto column = choose(origin, "").column;
    return backendOf(column) == "default" ? "" : column;
}

bool ColumnChooser::isBackend(const std::string& device) const
{
    return isKnownBackend(device) || m_moreBackends.contains(device);
}

std::string ColumnChooser::backendAmong(const std::vector<std::string>& words) const
{
    for (const std::string& word : words) {
        if (!isKnownBackend(word)
            && (m_configuration.aliases.contains(word)
                || std::ranges::count(m_configuration.backends, word) > 0))
            return word;
    }
    return knownBackendAmong(words);
}

ColumnChoice ColumnChooser::fromRules(const ReportOrigin& origin) const
{
    if (!m_givenColumn.empty())
        return {m_givenColumn, std::string(givenColumnReason)};
    for (const auto& rule : m_configuration.columns) {
        if (rule.matches(origin.path)
            || (!origin.key.name.empty() && rule.matches(origin.key.name)))
            return {rule.column, "rule \"" + rule.pattern + "\""};
    }
    return {};
}

ColumnChoice ColumnChooser::fromNames(const ReportOrigin& origin) const
{
    if (const auto& job = origin.job) {
        const auto configured = backendAmong(wordsIn(job->build + " " + job->runner));
        if (!configured.empty() && !isKnownBackend(configured))
            return {configured, origin.jobReason};
        if (const auto column = columnOfJob(*job); !column.backend.empty() && !column.isAssumed)
            return {column.backend, origin.jobReason};
    }
    for (const auto folder : foldersOf(origin.path)) {
        const auto words = wordsOf(afterLast(folder, '/'));
        if (const auto backend = backendAmong(words); !backend.empty()) {
            const auto variants =
                firstAnswerOf<&Dialect::variants, &ColumnVariants::besideBackend>(words);
            return byFolder(origin.job ? backend : columnName(backend, variants), folder);
        }
    }
    return {};
}

ColumnChoice ColumnChooser::fromTests(const ReportOrigin& origin, const std::string& device) const
{
    for (const auto folder : foldersOf(origin.path)) {
        if (const auto found = m_confirmedFolders.find(folder); found != m_confirmedFolders.end())
            return byFolder(found->second, folder);
        for (const std::string& earlier : m_earlierDevices) {
            if (isNamedFor(folder, earlier))
                return byFolder(earlier, folder);
        }
    }
    const auto found = m_devicesOfSource.find(sourceKey(origin));
    const auto own = found == m_devicesOfSource.end() ? std::set<std::string>() : found->second;
    const auto accelerator = acceleratorOf(origin);
    if (!accelerator.empty() && accelerator != "cpu" && (origin.job || !isBackend(device)))
        return {accelerator, recordedReason};
    if (origin.job) {
        // A machine that looks plain may hold a device that only the tests name.
        for (const std::string& named : own) {
            if (!isBuiltInDevice(named))
                return {named, "test names"};
        }
        if (const auto column = columnOfJob(*origin.job); column.isAssumed)
            return {column.backend, origin.jobReason + ", which names no accelerator"};
    }
    if (isBackend(device))
        return {device, "test names"};
    if (own.size() == 1)
        return {*own.begin(), "test names"};
    const std::string fileName(afterLast(origin.path, '/'));
    if (auto backend = backendAmong(wordsOf(fileName)); !backend.empty())
        return {std::move(backend), "file \"" + fileName + "\""};
    if (m_looseDevices.size() == 1 && !origin.job)
        return {*m_looseDevices.begin(), "test names"};
    if (!accelerator.empty())
        return {accelerator, recordedReason};
    return {"default", "the lack of a device in job, folder and test names"};
}

std::string ColumnChooser::withAlias(const std::string& column) const
{
    const auto& aliases = m_configuration.aliases;
    if (const auto whole = aliases.find(lowered(column)); whole != aliases.end())
        return whole->second;
    const auto backend = aliases.find(backendOf(column));
    if (backend == aliases.end())
        return column;
    const auto variants = split(std::string_view(column).substr(backend->first.size()), "/+");
    return columnName(backend->second, {variants.begin(), variants.end()});
}

} // namespace crosshatch
