#include "models/projects/placement.h"

#include "models/domain/error.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The newest may have run only a few tests.
constexpr std::size_t runsComparedOfEachProject = 3;

/// By their names alone, since runners report paths from any folder.
bool tracksTestsOf(const Checkout& checkout, const RunRecords& records)
{
    std::set<std::string_view> files;
    for (const NameForm& nameForm : records.texts.nameForms) {
        if (!nameForm.file.empty())
            files.insert(afterLast(nameForm.file, '/'));
    }
    const auto tracked = checkout.trackedFileNames();
    const auto found =
        std::ranges::count_if(files, [&](std::string_view file) { return tracked.contains(file); });
    return found > 0 && 2 * found >= std::ssize(files);
}

bool namesNoFile(const RunRecords& records)
{
    return !records.columns.empty()
           && std::ranges::all_of(records.texts.nameForms,
                                  [](const NameForm& one) { return one.file.empty(); });
}

ProjectChoice byCheckout(const KnownProjects& known, const Checkout& checkout, std::string reason,
                         bool isCertain = true)
{
    ProjectChoice choice = known.ofCheckout(checkout);
    choice.reason = std::move(reason);
    choice.checkout = checkout;
    choice.isCertain = isCertain;
    return choice;
}

ProjectChoice byMarks(const KnownProjects& known, const KnownProject& said,
                      const std::string& commit, std::string reason)
{
    ProjectChoice choice = known.ofMarks(said.marks, said.name);
    choice.reason = std::move(reason);
    if (auto project = choice.isNewRepository ? known.ofCommit(commit) : ""; !project.empty()) {
        choice.project = std::move(project);
        choice.isNewRepository = false;
    }
    return choice;
}

/// Nothing if the tests are like those of no project, or of several.
std::optional<ProjectChoice> byLikeness(const KnownProjects& known, const NewResults& results)
{
    std::map<std::string, std::size_t> compared;
    std::map<std::string, std::string> reasons;
    for (auto run = known.runs.rbegin(); run != known.runs.rend(); ++run) {
        if (run->project == defaultProject || reasons.contains(run->project)
            || ++compared[run->project] > runsComparedOfEachProject)
            continue;
        const auto tests = testsSharedBy(results.records, known.recordsOf(*run));
        if (tests.showOneSuite() && !known.lacksCommit(run->project, results.commit))
            reasons[run->project] =
                "it shares " + counted(tests.shared, "test") + " with " + run->name;
    }
    if (reasons.size() != 1)
        return std::nullopt;
    return ProjectChoice{.project = reasons.begin()->first, .reason = reasons.begin()->second};
}

ProjectChoice bySurroundings(const KnownProjects& known, const NewResults& results)
{
    std::vector<std::pair<std::string, Checkout>> nearby;
    std::string unreadable;
    for (const auto& folder : {results.aroundResults, results.aroundCurrent}) {
        try {
            if (!folder.empty() && (nearby.empty() || folder != results.aroundResults))
                nearby.emplace_back(folder.string(), known.checkoutAt(folder));
        } catch (const Error& error) {
            unreadable = std::string(" (") + error.what() + ")";
        }
    }
    for (const auto& [folder, checkout] : nearby) {
        if (isCommitId(results.commit) && checkout.hasCommit(results.commit))
            return byCheckout(known, checkout, "its commit is in " + folder);
    }
    if (auto project = known.ofCommit(results.commit); !project.empty())
        return {.project = std::move(project), .reason = "that project has its commit"};
    for (const auto& [folder, checkout] : nearby) {
        if (tracksTestsOf(checkout, results.records))
            return byCheckout(known, checkout, "its test files are in " + folder);
    }
    if (auto alike = results.project.empty() ? byLikeness(known, results) : std::nullopt)
        return std::move(*alike);
    for (const auto& [folder, checkout] : nearby) {
        if (folder == results.aroundResults.string() || namesNoFile(results.records))
            return byCheckout(known, checkout, "it was imported in " + folder, false);
    }
    return {.basis = ProjectBasis::Unknown,
            .reason =
                "no repository of it was found" + unreadable + "; --repo or --project names one"};
}

ProjectChoice byEvidence(const KnownProjects& known, const NewResults& results)
{
    if (!results.repository.empty()) {
        return byCheckout(known, known.checkoutAt(results.repository),
                          "its repository is " + results.repository.string());
    }
    if (const auto name = lowered(results.hostedAs); !name.empty()) {
        return byMarks(known, {name, {{"/" + name}}}, results.commit,
                       "it was pulled from " + results.hostedAs);
    }
    if (results.exported.name == defaultProject)
        return bySurroundings(known, results);
    ProjectChoice choice = byMarks(known, results.exported, results.commit, "the export says so");
    choice.isCertain = !results.exported.marks.empty();
    return choice;
}

} // namespace

ProjectChoice placeResults(const KnownProjects& known, const NewResults& results)
{
    ProjectChoice found = byEvidence(known, results);
    if (results.project.empty())
        return found;
    ProjectChoice named{.project = std::string(trimmed(results.project)),
                        .basis = ProjectBasis::Named,
                        .reason = "it was named"};
    if (named.project.empty())
        throw Error("a project needs a name");
    const bool isGiven = !results.repository.empty();
    if (named.project == defaultProject
        || !(isGiven || found.isNewRepository || named.project == found.project))
        return named;
    named.marks = std::move(found.marks);
    named.checkout = std::move(found.checkout);
    if (isGiven && named.project != found.project && !found.isNewRepository) {
        // Its upstream stays with the project that it is parted from.
        named.marks.addresses.resize(std::min<std::size_t>(named.marks.addresses.size(), 1));
        named.claimed = {named.marks.addresses, {}, named.marks.folders};
    }
    return named;
}

void requireSameProject(const ProjectChoice& placement, const RunInfo& run)
{
    const bool isNamedOther = placement.basis == ProjectBasis::Named
                              && run.project != defaultProject && run.project != placement.project;
    if (isNamedOther || placement.contradicts(run)) {
        throw Error(run.name, "this run is of the project " + run.project + ", and the results of "
                                  + placement.project + ", since " + placement.reason
                                  + "; give another --run, or add them with --project "
                                  + run.project);
    }
}

bool awaitsProject(const RunInfo& run)
{
    return run.projectBasis == ProjectBasis::Unknown || run.projectBasis == ProjectBasis::Upgraded;
}

bool joinsProject(const RunInfo& earlier, const ProjectChoice& placement, const std::string& commit,
                  const std::function<SharedTests()>& compareTests)
{
    const auto& checkout = placement.checkout;
    const bool hasId = isCommitId(earlier.commit);
    if (hasId && (earlier.commit == commit || (checkout && checkout->hasCommit(earlier.commit))))
        return true;
    const bool lacksCommit = hasId && checkout && !checkout->isShallow;
    if (!lacksCommit && checkout && !checkout->workingTree.empty()
        && earlier.source.starts_with(checkout->workingTree))
        return true;
    const auto tests = compareTests ? compareTests() : SharedTests();
    // Before the upgrade these two would have shared their notes, so less is asked.
    if (earlier.projectBasis == ProjectBasis::Upgraded)
        return tests.showOneSuite() || (!lacksCommit && tests.areHalfOfBoth());
    return !lacksCommit && tests.showOneSuite();
}

} // namespace crosshatch
