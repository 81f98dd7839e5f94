#include "app/usecases/runs/bundle_intake.h"

#include "importers/results/reports/read_report.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"
#include "models/projects/known_projects.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string configurationText(const std::filesystem::path& file)
{
    try {
        FileSource source(file, [](std::size_t) {});
        TextStream stream(source);
        Reading reading;
        configurationFormat.read(stream, reading);
        return *reading.configuration;
    } catch (const Error& error) {
        throw Error(file.string(), error.what());
    }
}

std::filesystem::path nearestConfiguration(const std::filesystem::path& path)
{
    std::error_code ignored;
    for (auto folder :
         {plainAbsolute(path).parent_path(), std::filesystem::current_path(ignored)}) {
        for (; folder.has_relative_path(); folder = folder.parent_path()) {
            if (std::filesystem::is_regular_file(folder / configurationName, ignored))
                return folder / configurationName;
        }
    }
    return {};
}

/// The trial's folder, or the one that its file was moved to.
std::string trialAround(std::string_view file)
{
    auto folder = beforeLast(file, '/');
    for (const std::string_view part : {"/edits", "/logs", "/results"}) {
        if (folder.ends_with(part))
            folder.remove_suffix(part.size());
    }
    return std::string(folder.empty() ? file : folder);
}

} // namespace

BundleIntake::BundleIntake(RunBuilder& builder, ImportSummary& summary, std::string commit,
                           SaveDetails saveDetails)
    : m_builder(builder),
      m_summary(summary),
      m_commit(std::move(commit)),
      m_saveDetails(std::move(saveDetails))
{
}

void BundleIntake::add(const Bundle& bundle, ParallelReader& reader)
{
    auto& warnings = m_summary.warnings;
    const auto firstWarning = warnings.size();
    warnings.insert(warnings.end(), bundle.warnings.begin(), bundle.warnings.end());
    std::optional<Diagnostic> refusal;
    const auto configurations = m_configurations.size();
    bool isOfUse = false;
    bool isContainer = bundle.isFolder;
    while (auto prepared = reader.next()) {
        const Reading& reading = prepared->reading;
        const auto where = prepared->file->path.string() + reading.inner;
        isContainer |= !reading.inner.empty();
        isOfUse |= take(*prepared, where);
        if (!refusal && !reading.refusal.empty())
            refusal = {where, reading.refusal};
    }
    if (isOfUse || (!isContainer && m_configurations.size() > configurations))
        return;
    if (warnings.size() > firstWarning) {
        m_refusals.push_back(warnings[firstWarning]);
        return;
    }
    const std::string what = isContainer ? "holds no test reports" : "not a test report";
    if (refusal && isContainer)
        refusal = {bundle.path.string(), what + "; " + refusal->text()};
    if (refusal)
        throw Error(refusal->text());
    throw Error(bundle.path.string(), what + "; Crosshatch reads " + knownFormats());
}

bool BundleIntake::take(PreparedReading& prepared, const std::string& where)
{
    Reading& reading = prepared.reading;
    if (reading.isOfTrial) {
        if (const auto trial = trialAround(where); m_trials.insert(trial).second)
            m_summary.warnings.push_back(
                {trial, "left out: it is a trial, not a run; `crosshatch verdict` reads the whole "
                        "folder, unpacked"});
        return false;
    }
    if (reading.configuration) {
        m_configurations.emplace_back(where, *reading.configuration);
        return false;
    }
    if (!reading.exported.empty()) {
        try {
            m_exports.push_back(decodeExport(reading.exported, where));
            return true;
        } catch (const Error& error) {
            m_summary.warnings.push_back({"", error.what()});
            return false;
        }
    }
    keepOneCommit(reading, prepared.details);
    if (!reading.failure.empty())
        m_summary.warnings.push_back({where, reading.failure});
    for (std::string& warning : reading.warnings)
        m_summary.warnings.push_back({where, std::move(warning)});
    for (std::size_t at = 0; at < reading.reports.size(); ++at) {
        m_builder.add(reading.reports[at]);
        if (const auto& recorded = reading.reports[at].recorded)
            m_recordedCommits.emplace(recorded->recording.run.commit, where);
        m_saveDetails(reading.reports[at].info.digest, prepared.details[at]);
    }
    for (const ListedJob& listed : reading.jobs)
        m_builder.add(listed.job);
    m_summary.jobs += reading.jobs.size();
    if (!reading.lists.empty()) {
        m_builder.add(reading.lists);
        ++m_summary.lists;
        m_firstList = m_firstList.empty() ? where : m_firstList;
    } else if (reading.reports.empty() && reading.jobs.empty()) {
        ++m_summary.otherFiles;
    }
    m_hasResults |= reading.holdsResults();
    return reading.holdsResults() || !reading.lists.empty();
}

/// A run is one revision, while a CI's list of jobs may tell of many.
void BundleIntake::keepOneCommit(Reading& reading, std::vector<std::vector<DetailBlock>>& details)
{
    std::vector<std::string> commits;
    for (const ListedJob& listed : reading.jobs) {
        if (!listed.commit.empty() && std::ranges::count(commits, listed.commit) == 0)
            commits.push_back(listed.commit);
    }
    if (commits.empty())
        return;
    if (m_commit.empty())
        m_commit = commits.front();
    const auto match = std::ranges::find_if(
        commits, [&](auto& one) { return one.starts_with(lowered(m_commit)); });
    const bool isOther = match == commits.end() && (isCommitId(m_commit) || commits.size() > 1);
    const auto kept = isOther ? "" : match == commits.end() ? commits.front() : *match;
    if (isOther) {
        reading.warnings.push_back("left out: its jobs are of " + commits.front()
                                   + (commits.size() > 1 ? " and others" : "")
                                   + ", and the run is of " + m_commit);
    } else if (commits.size() > 1) {
        reading.warnings.push_back("holds " + counted(commits.size(), "commit") + ", of which "
                                   + kept + " was read; --commit chooses another");
    }
    const auto isLeftOut = [&](const auto& one) {
        return !one.commit.empty() && one.commit != kept;
    };
    std::erase_if(reading.jobs, isLeftOut);
    for (auto at = std::ssize(reading.reports) - 1; at >= 0; --at) {
        if (isLeftOut(reading.reports[at]))
            details.erase(details.begin() + at);
    }
    std::erase_if(reading.reports, isLeftOut);
}

std::string BundleIntake::settleCommit()
{
    m_recordedCommits.erase("");
    if (m_commit.empty() && m_recordedCommits.size() == 1)
        return m_recordedCommits.begin()->first;
    const auto others = m_commit.empty() ? ", and other reports at another, so the run has none"
                                         : ", and the run is of " + m_commit;
    for (const auto& [commit, where] : m_recordedCommits) {
        if (m_commit.empty() || (isCommitId(m_commit) && !commit.starts_with(lowered(m_commit))))
            m_summary.warnings.push_back({where, ("recorded at commit " + commit).append(others)});
    }
    return m_commit;
}

void BundleIntake::requireContent(bool isNamed) const
{
    if (m_hasResults || !m_exports.empty() || (isNamed && !m_firstList.empty()))
        return;
    if (!m_refusals.empty())
        throw Error(m_refusals.front().text());
    if (m_firstList.empty())
        throw Error(m_configurations.front().first, "holds settings, but no results");
    throw Error(
        m_firstList,
        "a list of disabled, slow or unstable tests holds no results; add it to a run with --run");
}

Configuration BundleIntake::configurationFor(const ImportRequest& request)
{
    auto file = request.configuration;
    if (file.empty() && m_configurations.empty())
        file = nearestConfiguration(request.paths.front());
    if (!file.empty())
        m_configurations = {{file.string(), configurationText(file)}};
    Configuration configuration;
    for (const auto& [where, text] : m_configurations) {
        configuration.merge(parseConfiguration(text, where));
        m_summary.configurations.push_back(where);
    }
    return configuration;
}

} // namespace crosshatch
