#include "app/usecases/trial/plan_trial.h"

#include "app/usecases/sources/revision_that_ran.h"
#include "app/usecases/trial/unskipping.h"
#include "importers/history/git_index.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"
#include "models/suite/source_reader.h"
#include "models/triage/query/selection.h"
#include "models/trial/machine_guards.h"
#include "models/trial/patch_cells.h"
#include "models/trial/site_fingerprint.h"

#include <algorithm>

namespace crosshatch {
namespace {

class TrialPlanner {
public:
    TrialPlanner(const Matrix& matrix, const SourceOptions& options, const TrialOrder& order,
                 const std::stop_token& stop)
        : m_matrix(matrix),
          m_options(options),
          m_order(order),
          m_stop(stop),
          m_sources(options, &matrix),
          m_cells(matrix, m_sources.index())
    {
    }

    void planPatch()
    {
        const auto files = takeDiff(m_order.diff);
        if (files.empty())
            throw Error(m_order.diffName, "is no unified diff, or changes nothing");
        const PatchChoice choice{m_order.cells, columnsNamed(m_matrix, m_order.devices),
                                 m_order.sample};
        DiffReach reach = reachOfDiff(m_matrix, choice.columns, m_sources, files, m_stop);
        m_planned.trial.cells = cellsToProve(m_matrix, reach, choice, m_cells);
        m_planned.warnings = std::move(reach.warnings);
        for (const AppliedFile& file : files) {
            if (otherLanguageOf(file.path))
                warn(file.path, "a trial builds nothing, so this edit will not take effect");
        }
    }

    void planLift(const std::filesystem::path& storeFile)
    {
        const auto causes = causesToLift();
        std::vector<CellAddress> wanted;
        wanted.reserve(causes.size());
        for (const auto& [at, own] : causes)
            wanted.push_back(at);
        Unskipping lift = unskipCells(storeFile, m_matrix, m_options, wanted, m_stop, true);
        const auto files = takeDiff(lift.diff);
        for (const auto& [at, own] : causes) {
            const Location* site = own.empty() ? nullptr : &own.front().site.location;
            const auto edited = lift.editedFor.find(at);
            const bool isListed = edited != lift.editedFor.end();
            // A patch does not list a cell that a second cause seems to hold. The trial will show.
            const bool losesSite =
                site && (isListed ? edited->second.contains(site->file->path) : cuts(files, *site));
            if (!isListed && !losesSite)
                continue;
            TrialCell& cell =
                m_planned.trial.cells.emplace_back(m_cells.cellAt(at, TrialRole::Selected));
            cell.expected = {Outcome::Pass};
            if (losesSite)
                cell.sites.push_back({site->file->path, site->line, siteFingerprint(*site)});
        }
        lift.settle(m_planned.trial.cells);
        std::ranges::move(lift.warnings, std::back_inserter(m_planned.warnings));
        if (m_planned.trial.cells.empty())
            warn("", "no selected cell has a site to lift, so the trial is empty");
    }

    PlannedTrial finish()
    {
        Trial& trial = m_planned.trial;
        const Repository repository(m_options.repository);
        auto revision = m_options.revision.empty()
                            ? revisionThatRan(m_options.repository, m_matrix.head())
                            : m_options.revision;
        if (revision.empty() && repository.workingTree().empty())
            revision = "HEAD";
        trial.commit = revision.empty() ? "" : repository.resolve(revision);
        trial.kind = m_order.kind;
        trial.run = m_matrix.head().info.name;
        trial.project = m_matrix.head().info.project;
        trial.timeout = m_order.timeout;
        trial.repeat = m_order.tries();
        for (const auto& folder : m_options.folders)
            trial.sourceFolders.push_back(plainAbsolute(folder));
        noteSources(repository);
        m_planned.warnings = m_sources.takeWarnings(std::move(m_planned.warnings));
        return std::move(m_planned);
    }

private:
    static bool cuts(const std::vector<AppliedFile>& files, const Location& site)
    {
        const auto file = std::ranges::find(files, site.file->path, &AppliedFile::path);
        if (file == files.end() || !site.file->inRepository)
            return false;
        const auto line = std::ranges::lower_bound(file->removedLines, site.line);
        return !file->after || (line != file->removedLines.end() && *line <= site.lastLine);
    }

    const SourceTree& tree() const { return *m_sources.trees().front(); }
    void warn(const std::string& where, const std::string& what)
    {
        m_planned.warnings.push_back({where, what});
    }

    std::vector<AppliedFile> takeDiff(const std::string& diff)
    {
        const auto digestOrNone = [](const std::optional<std::string>& text) {
            return text ? digestOfSource(*text) : "";
        };
        auto files = applyDiff(tree(), diff, m_order.diffName);
        m_planned.trial.diff = diff;
        for (const AppliedFile& file : files) {
            m_planned.trial.edits.push_back(
                {file.path, digestOrNone(file.before), digestOrNone(file.after)});
            m_planned.editedTexts.push_back(file.after.value_or(""));
        }
        return files;
    }

    std::vector<CellAddress> skippedCells()
    {
        const auto columns = columnsNamed(m_matrix, m_order.devices);
        std::vector<CellAddress> skipped;
        std::map<std::string, std::size_t> unrunnable;
        const auto add = [&](CellAddress at) {
            if (!columns[at.column] || !hasCause(m_matrix.after(at).outcome))
                return;
            if (m_cells.canRun(at))
                skipped.push_back(at);
            else
                ++unrunnable[m_matrix.nameForm(at)->file];
        };
        if (m_order.cells)
            std::ranges::for_each(*m_order.cells, add);
        else
            Selection(m_matrix, {}, m_stop).forEachCell(add);
        for (const auto& [file, count] : unrunnable)
            warn(file, "left out " + counted(count, "cell")
                           + ": a trial runs only the Python tests of the repository");
        return skipped;
    }

    std::map<CellAddress, std::vector<Cause>> causesToLift()
    {
        constexpr std::size_t mostExamples = 3;
        const auto skipped = skippedCells();
        std::map<CellAddress, std::vector<Cause>> causes;
        std::set<std::string> guards;
        std::vector<std::string> examples;
        for (auto at = skipped.begin();
             Explanation & one : m_sources.explainAll(m_matrix, skipped, m_stop)) {
            const CellAddress cell = *at++;
            const auto reason = m_matrix.message(cell);
            if (m_order.liftsGuards || one.causes.empty()
                || !guardsAgainstMachine(one.causes.front().site.location, reason)) {
                causes.emplace(cell, std::move(one.causes));
                continue;
            }
            ++m_planned.guardedCells;
            if (const auto place = one.causes.front().site.location.place();
                guards.insert(place).second && examples.size() < mostExamples)
                examples.push_back(place + " (" + std::string(firstLine(reason)) + ")");
        }
        if (!guards.empty())
            warn("", "left alone " + counted(m_planned.guardedCells, "cell") + " behind "
                         + counted(guards.size(), "guard") + " for what the machine lacks, such as "
                         + joined(examples, ", ") + "; --guards lifts those too");
        return causes;
    }

    /// The edited files, the tests, and all Python and settings of pytest that git tracks.
    void noteSources(const Repository& repository)
    {
        const Trial& trial = m_planned.trial;
        const auto tracked = trial.commit.empty() ? trackedFilesOf(repository) : TrackedFiles();
        std::set<std::string> paths;
        for (std::string& path : tree().files()) {
            if ((path.ends_with(".py") || afterLast(path, '/') == "pytest.ini")
                && (!trial.commit.empty() || tracked.contains(path)))
                paths.insert(std::move(path));
        }
        for (const TrialEdit& edit : trial.edits)
            paths.insert(edit.path);
        for (const TrialCell& cell : trial.cells)
            paths.insert(cell.path);
        for (const std::string& path : paths) {
            throwIfStopped(m_stop);
            try {
                if (const auto text = tree().read(path))
                    m_planned.sources.emplace(path, digestOfSource(*text));
            } catch (const Error&) {
                // A partial clone lacks files. Those that the trial needs have been read by now.
            }
        }
    }

    const Matrix& m_matrix;
    const SourceOptions& m_options;
    const TrialOrder& m_order;
    std::stop_token m_stop;
    Sources m_sources;
    TrialCells m_cells;
    PlannedTrial m_planned;
};

} // namespace

PlannedTrial planTrial(const std::filesystem::path& storeFile, const Matrix& matrix,
                       const SourceOptions& options, const TrialOrder& order,
                       const std::stop_token& stop)
{
    TrialPlanner planner(matrix, options, order, stop);
    if (order.kind == TrialKind::Lift)
        planner.planLift(storeFile);
    else
        planner.planPatch();
    return planner.finish();
}

} // namespace crosshatch
