#include "models/projects/known_projects.h"

#include "models/domain/error.h"
#include "models/domain/text.h"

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

/// A folder that was seen once may be gone, and CI runs one project after another in the same one.
std::vector<Checkout> checkoutsOf(const KnownProjects& known, const KnownProject& project)
{
    std::vector<Checkout> checkouts;
    for (const std::string& folder : project.marks.folders) {
        try {
            if (auto one = known.checkoutAt(folder);
                std::ranges::any_of(project.marks.commits, one.hasCommit))
                checkouts.push_back(std::move(one));
        } catch (const Error&) {
            continue;
        }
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

const KnownProject* withAddress(const std::vector<KnownProject>& projects,
                                const std::string& address)
{
    const KnownProject* alike = nullptr;
    for (const KnownProject& project : projects) {
        for (const std::string& known : project.marks.addresses) {
            if (known == address)
                return &project;
            if (!alike && isSameAddress(known, address))
                alike = &project;
        }
    }
    return alike;
}

const KnownProject* withFolderOf(const std::vector<KnownProject>& projects,
                                 const Checkout& checkout)
{
    const auto found = std::ranges::find_if(projects, [&](const KnownProject& project) {
        const ProjectMarks& marks = project.marks;
        return std::ranges::count(marks.folders, checkout.marks.folders.front()) > 0
               && (marks.commits.empty() || std::ranges::any_of(marks.commits, checkout.hasCommit));
    });
    return found == projects.end() ? nullptr : &*found;
}

std::string projectOfHistory(const KnownProjects& known, const std::vector<std::string>& commits)
{
    const std::unordered_set<std::string_view> history(commits.begin(), commits.end());
    const auto isInHistory = [&](const std::string& id) { return history.contains(id); };
    for (const KnownProject& project : known.projects) {
        if (std::ranges::any_of(project.marks.commits, isInHistory))
            return project.name;
    }
    for (const RunInfo& run : known.runs) {
        if (run.project != defaultProject && isInHistory(run.commit))
            return run.project;
    }
    return "";
}

/// A project of that name with no repository yet is taken for the same.
std::string nameForNew(const std::vector<KnownProject>& projects, const std::string& wanted)
{
    const auto isTaken = [&](const std::string& name) {
        const auto known = std::ranges::find(projects, name, &KnownProject::name);
        return name == defaultProject || (known != projects.end() && !known->marks.empty());
    };
    auto name = wanted;
    for (int number = 2; isTaken(name); ++number)
        name = wanted + "-" + std::to_string(number);
    return name;
}

} // namespace

bool isCommitId(std::string_view revision)
{
    return revision.size() >= 7
           && lowered(revision).find_first_not_of("0123456789abcdef") == std::string::npos;
}

bool ProjectChoice::contradicts(const RunInfo& run) const
{
    return isCertain && run.projectBasis == ProjectBasis::Found && run.project != project
           && !(checkout && isCommitId(run.commit) && checkout->hasCommit(run.commit));
}

ProjectChoice KnownProjects::ofCheckout(const Checkout& checkout) const
{
    ProjectMarks marks = checkout.marks;
    const KnownProject* known =
        marks.addresses.empty() ? nullptr : withAddress(projects, marks.addresses.front());
    known = known ? known : withFolderOf(projects, checkout);
    if (!known && marks.addresses.size() > 1)
        known = withAddress(projects, marks.addresses.back());
    // The walk takes seconds in a large repository, so it is made only if it can tell something.
    if (known && std::ranges::any_of(known->marks.commits, checkout.hasCommit))
        return {known->name, marks};

    const auto commits = checkout.history();
    // Each shallow clone ends at another commit, and one of those is enough.
    if (!commits.empty() && !(checkout.isShallow && known && !known->marks.commits.empty()))
        marks.commits = {commits.back()};
    auto project = known ? known->name : projectOfHistory(*this, commits);
    if (project.empty() && checkout.isShallow && !commits.empty())
        project = ofCommit(commits.front());
    if (!project.empty())
        return {project, marks};
    return {nameForNew(projects, nameOfRepository(marks)), marks, true};
}

ProjectChoice KnownProjects::ofMarks(const ProjectMarks& marks, const std::string& name) const
{
    for (const std::string& address : marks.addresses) {
        if (const KnownProject* known = withAddress(projects, address))
            return {known->name};
    }
    auto project = projectOfHistory(*this, marks.commits);
    for (const std::string& commit : marks.commits)
        project = project.empty() ? ofCommit(commit) : project;
    if (!project.empty())
        return {project, marks};
    return {marks.empty() ? name : nameForNew(projects, name), marks, true};
}

std::string KnownProjects::ofCommit(const std::string& revision) const
{
    if (!isCommitId(revision))
        return "";
    const auto id = lowered(revision);
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
        const auto other = lowered(run->commit);
        if (run->project != defaultProject && isCommitId(other)
            && (id.starts_with(other) || other.starts_with(id)))
            return run->project;
    }
    for (const KnownProject& project : projects) {
        if (std::ranges::any_of(checkoutsOf(*this, project),
                                [&](const Checkout& one) { return one.hasCommit(id); }))
            return project.name;
    }
    return "";
}

bool KnownProjects::lacksCommit(const std::string& project, const std::string& revision) const
{
    const auto known = std::ranges::find(projects, project, &KnownProject::name);
    if (known == projects.end() || !isCommitId(revision))
        return false;
    const auto checkouts = checkoutsOf(*this, *known);
    return !std::ranges::all_of(checkouts, &Checkout::isShallow)
           && std::ranges::none_of(checkouts,
                                   [&](const Checkout& one) { return one.hasCommit(revision); });
}

} // namespace crosshatch
