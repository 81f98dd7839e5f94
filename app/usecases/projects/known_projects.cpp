#include "app/usecases/projects/known_projects.h"

#include "importers/history/checkout.h"
#include "models/domain/text.h"
#include "models/store/store.h"

#include <algorithm>
#include <unordered_set>

namespace crosshatch {
namespace {

std::string_view pathOfAddress(std::string_view address)
{
    return address.substr(std::min(address.find('/'), address.size()));
}

bool isSameAddress(std::string_view one, std::string_view other)
{
    return one == other || pathOfAddress(one) == other || one == pathOfAddress(other);
}

/// A folder that was seen once may be gone, or hold something else.
std::optional<Repository> repositoryStillAt(const std::filesystem::path& folder)
{
    try {
        return folder.empty() ? std::nullopt : std::optional(Repository(folder));
    } catch (const Error&) {
        return std::nullopt;
    }
}

bool hasMarkedCommit(const Repository& repository, const ProjectMarks& marks)
{
    return std::ranges::any_of(marks.commits,
                               [&](const std::string& id) { return hasCommit(repository, id); });
}

/// CI runs one project after another in the same folder.
std::vector<Repository> checkoutsOf(const KnownProject& project)
{
    std::vector<Repository> checkouts;
    for (const std::string& folder : project.marks.folders) {
        if (auto one = repositoryStillAt(folder); one && hasMarkedCommit(*one, project.marks))
            checkouts.push_back(std::move(*one));
    }
    return checkouts;
}

std::string nameOfRepository(const ProjectMarks& marks)
{
    if (!marks.addresses.empty() && pathOfAddress(marks.addresses.back()).size() > 1)
        return std::string(pathOfAddress(marks.addresses.back()).substr(1));
    const std::filesystem::path folder = marks.folders.front();
    const auto name = folder.filename() == ".git" ? folder.parent_path().filename() : folder.stem();
    return name.empty() ? "project" : name.string();
}

} // namespace

bool isCommitId(std::string_view revision)
{
    return revision.size() >= 7
           && lowered(revision).find_first_not_of("0123456789abcdef") == std::string::npos;
}

KnownProjects::KnownProjects(const Store& store, std::stop_token stop)
    : m_projects(loadProjects(store.database())), m_runs(store.runs()), m_stop(std::move(stop))
{
}

Recognized KnownProjects::ofCheckout(const Repository& repository) const
{
    ProjectMarks marks{remoteAddressesOf(repository), {}, {gitFolderOf(repository).string()}};
    const KnownProject* known =
        marks.addresses.empty() ? nullptr : withAddress(marks.addresses.front());
    known = known ? known : withFolderOf(repository);
    if (!known && marks.addresses.size() > 1)
        known = withAddress(marks.addresses.back());
    // The walk takes seconds in a large repository, so it is made only if it can tell something.
    if (known && hasMarkedCommit(repository, known->marks))
        return {known->name, false, std::move(marks)};

    const bool isCut = isShallow(repository);
    auto commits = firstParentsOf(repository, m_stop);
    const auto origin = isCut ? repositoryStillAt(localOriginOf(repository)) : std::nullopt;
    if (origin)
        std::ranges::move(firstParentsOf(*origin, m_stop), std::back_inserter(commits));
    // Each shallow clone ends at another commit, and one of those is enough.
    if (!commits.empty() && !(isCut && known && !known->marks.commits.empty()))
        marks.commits = {commits.back()};
    auto project = known ? known->name : ofHistory(commits);
    if (project.empty() && isCut && !commits.empty())
        project = ofCommit(commits.front());
    if (!project.empty())
        return {project, false, std::move(marks)};
    return {nameForNew(nameOfRepository(marks)), true, std::move(marks)};
}

Recognized KnownProjects::ofMarks(const ProjectMarks& marks, const std::string& name) const
{
    for (const std::string& address : marks.addresses) {
        if (const KnownProject* known = withAddress(address))
            return {known->name};
    }
    auto project = ofHistory(marks.commits);
    for (const std::string& commit : marks.commits)
        project = project.empty() ? ofCommit(commit) : project;
    if (!project.empty())
        return {project, false, marks};
    return {marks.empty() ? name : nameForNew(name), true, marks};
}

std::string KnownProjects::ofCommit(const std::string& revision) const
{
    if (!isCommitId(revision))
        return "";
    const auto id = lowered(revision);
    for (auto run = m_runs.rbegin(); run != m_runs.rend(); ++run) {
        const auto other = lowered(run->commit);
        if (run->project != defaultProject && isCommitId(other)
            && (id.starts_with(other) || other.starts_with(id)))
            return run->project;
    }
    for (const KnownProject& project : m_projects) {
        if (std::ranges::any_of(checkoutsOf(project),
                                [&](const Repository& one) { return hasCommit(one, id); }))
            return project.name;
    }
    return "";
}

bool KnownProjects::lacksCommit(const std::string& project, const std::string& revision) const
{
    const auto known = std::ranges::find(m_projects, project, &KnownProject::name);
    if (known == m_projects.end() || !isCommitId(revision))
        return false;
    const auto checkouts = checkoutsOf(*known);
    return !std::ranges::all_of(checkouts, isShallow)
           && std::ranges::none_of(checkouts,
                                   [&](const Repository& one) { return hasCommit(one, revision); });
}

const KnownProject* KnownProjects::withAddress(const std::string& address) const
{
    const KnownProject* alike = nullptr;
    for (const KnownProject& project : m_projects) {
        for (const std::string& known : project.marks.addresses) {
            if (known == address)
                return &project;
            if (!alike && isSameAddress(known, address))
                alike = &project;
        }
    }
    return alike;
}

const KnownProject* KnownProjects::withFolderOf(const Repository& repository) const
{
    const auto folder = gitFolderOf(repository).string();
    const auto found = std::ranges::find_if(m_projects, [&](const KnownProject& project) {
        const ProjectMarks& marks = project.marks;
        return std::ranges::count(marks.folders, folder) > 0
               && (marks.commits.empty() || hasMarkedCommit(repository, marks));
    });
    return found == m_projects.end() ? nullptr : &*found;
}

std::string KnownProjects::ofHistory(const std::vector<std::string>& commits) const
{
    const std::unordered_set<std::string_view> history(commits.begin(), commits.end());
    const auto isInHistory = [&](const std::string& id) { return history.contains(id); };
    for (const KnownProject& project : m_projects) {
        if (std::ranges::any_of(project.marks.commits, isInHistory))
            return project.name;
    }
    for (const RunInfo& run : m_runs) {
        if (run.project != defaultProject && isInHistory(run.commit))
            return run.project;
    }
    return "";
}

/// A project of that name with no repository yet is taken for the same.
std::string KnownProjects::nameForNew(const std::string& wanted) const
{
    const auto isTaken = [&](const std::string& name) {
        const auto known = std::ranges::find(m_projects, name, &KnownProject::name);
        return name == defaultProject || (known != m_projects.end() && !known->marks.empty());
    };
    auto name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = wanted + "-" + std::to_string(number);
    return name;
}

} // namespace crosshatch
