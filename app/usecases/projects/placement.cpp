#include "app/usecases/projects/placement.h"

#include "app/usecases/projects/known_projects.h"
#include "app/usecases/projects/shared_tests.h"
#include "importers/history/checkout.h"
#include "models/domain/text.h"
#include "models/store/store.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The newest may have run only a few tests.
constexpr std::size_t runsComparedOfEachProject = 3;

/// A checkout that nobody named, and that may have nothing to do with the results.
struct NearbyCheckout {
    Repository repository;
    std::string folder;
    bool holdsResults = false;
};

/// By their names alone, since runners report paths from any folder.
bool tracksTestsOf(const Repository& repository, const RunRecords& records)
{
    std::set<std::string_view> files;
    for (const NameForm& nameForm : records.texts.nameForms) {
        if (!nameForm.file.empty())
            files.insert(afterLast(nameForm.file, '/'));
    }
    const auto tracked = trackedFileNames(repository);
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

ProjectChoice foundProject(std::string project, std::string reason)
{
    return {std::move(project), ProjectBasis::Found, std::move(reason)};
}

class Placer {
public:
    Placer(const Store& store, const NewResults& arrival, const std::stop_token& stop)
        : m_store(store), m_arrival(arrival), m_request(arrival.request), m_known(store, stop)
    {
    }

    ProjectChoice place()
    {
        ProjectChoice found = byEvidence();
        if (m_request.project.empty())
            return found;
        ProjectChoice named{std::string(trimmed(m_request.project)), ProjectBasis::Named,
                            "it was named"};
        if (named.project.empty())
            throw Error("a project needs a name");
        const bool isGiven = !m_request.repository.empty();
        if (named.project == defaultProject
            || !(isGiven || m_isNewRepository || named.project == found.project))
            return named;
        named.marks = std::move(found.marks);
        named.checkout = std::move(found.checkout);
        if (isGiven && named.project != found.project && !m_isNewRepository) {
            // Its upstream stays with the project that it is parted from.
            named.marks.addresses.resize(std::min<std::size_t>(named.marks.addresses.size(), 1));
            named.claimed = {named.marks.addresses, {}, named.marks.folders};
        }
        return named;
    }

private:
    ProjectChoice byEvidence()
    {
        if (!m_request.repository.empty()) {
            return byCheckout(Repository(m_request.repository),
                              "its repository is " + m_request.repository.string());
        }
        if (!m_request.hostedAs.empty()) {
            const auto name = lowered(m_request.hostedAs);
            return byMarks({{"/" + name}}, name, "it was pulled from " + m_request.hostedAs);
        }
        if (const ExportedRun* run = m_arrival.exported; run && run->project != defaultProject) {
            ProjectChoice placement = byMarks(run->marks, run->project, "the export says so");
            placement.isCertain = !run->marks.empty();
            return placement;
        }
        return bySurroundings();
    }

    ProjectChoice bySurroundings()
    {
        const auto nearby = nearbyCheckouts();
        for (const NearbyCheckout& one : nearby) {
            if (isCommitId(m_arrival.commit) && hasCommit(one.repository, m_arrival.commit))
                return byCheckout(one.repository, "its commit is in " + one.folder);
        }
        if (auto project = m_known.ofCommit(m_arrival.commit); !project.empty())
            return foundProject(std::move(project), "that project has its commit");
        for (const NearbyCheckout& one : nearby) {
            if (tracksTestsOf(one.repository, m_arrival.records))
                return byCheckout(one.repository, "its test files are in " + one.folder);
        }
        if (auto alike = byLikeness())
            return std::move(*alike);
        for (const NearbyCheckout& one : nearby) {
            if (!one.holdsResults && !namesNoFile(m_arrival.records))
                continue;
            ProjectChoice placement =
                byCheckout(one.repository, "it was imported in " + one.folder);
            placement.isCertain = false;
            return placement;
        }
        return {.reason = "no repository of it was found" + m_unreadable
                          + "; --repo or --project names one"};
    }

    std::vector<NearbyCheckout> nearbyCheckouts()
    {
        std::error_code noCurrentFolder;
        const auto current = std::filesystem::current_path(noCurrentFolder);
        const auto ofResults = checkoutAround(m_request.paths.front());
        const auto ofCurrent = current.empty() ? current : checkoutAround(current);
        std::vector<NearbyCheckout> nearby;
        const auto add = [&](const std::filesystem::path& folder) {
            try {
                nearby.push_back({Repository(folder), folder.string(), folder == ofResults});
            } catch (const Error& error) {
                m_unreadable = std::string(" (") + error.what() + ")";
            }
        };
        if (!ofResults.empty())
            add(ofResults);
        if (!ofCurrent.empty() && ofCurrent != ofResults)
            add(ofCurrent);
        return nearby;
    }

    ProjectChoice byCheckout(const Repository& repository, std::string reason)
    {
        Recognized recognized = m_known.ofCheckout(repository);
        m_isNewRepository = recognized.isNew;
        ProjectChoice placement = foundProject(std::move(recognized.project), std::move(reason));
        placement.marks = std::move(recognized.marks);
        placement.checkout = repository;
        placement.isCertain = true;
        return placement;
    }

    ProjectChoice byMarks(const ProjectMarks& marks, const std::string& name, std::string reason)
    {
        Recognized recognized = m_known.ofMarks(marks, name);
        const auto ofCommit = recognized.isNew ? m_known.ofCommit(m_arrival.commit) : "";
        m_isNewRepository = recognized.isNew && ofCommit.empty();
        ProjectChoice placement =
            foundProject(ofCommit.empty() ? recognized.project : ofCommit, std::move(reason));
        placement.marks = std::move(recognized.marks);
        return placement;
    }

    /// Nothing if the tests are like those of no project, or of several.
    std::optional<ProjectChoice> byLikeness() const
    {
        if (!m_request.project.empty())
            return std::nullopt;
        std::map<std::string, std::size_t> compared;
        std::map<std::string, std::string> reasons;
        for (auto run = m_known.runs().rbegin(); run != m_known.runs().rend(); ++run) {
            if (run->project == defaultProject || reasons.contains(run->project)
                || ++compared[run->project] > runsComparedOfEachProject)
                continue;
            const auto tests = testsSharedBy(m_arrival.records, m_store.loadRecords(*run));
            if (tests.showOneSuite() && !m_known.lacksCommit(run->project, m_arrival.commit))
                reasons[run->project] =
                    "it shares " + counted(tests.shared, "test") + " with " + run->name;
        }
        if (reasons.size() != 1)
            return std::nullopt;
        return foundProject(reasons.begin()->first, reasons.begin()->second);
    }

    const Store& m_store;
    const NewResults& m_arrival;
    const ImportRequest& m_request;
    KnownProjects m_known;
    bool m_isNewRepository = false;
    /// Why a checkout could not be looked at, in brackets.
    std::string m_unreadable;
};

} // namespace

bool ProjectChoice::contradicts(const RunInfo& run) const
{
    return isCertain && run.projectBasis == ProjectBasis::Found && run.project != project
           && !(checkout && isCommitId(run.commit) && hasCommit(*checkout, run.commit));
}

ProjectChoice placeResults(const Store& store, const NewResults& arrival,
                           const std::stop_token& stop)
{
    return Placer(store, arrival, stop).place();
}

} // namespace crosshatch
