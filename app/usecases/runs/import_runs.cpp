#include "app/usecases/runs/import_runs.h"

#include "app/usecases/projects/settlement.h"
#include "app/usecases/runs/bundle_intake.h"
#include "app/usecases/runs/declared_values.h"
#include "app/usecases/runs/run_names.h"
#include "importers/results/run_merge.h"
#include "models/store/store_writer.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

void keepWarnings(RunFacts& facts, const std::vector<Diagnostic>& warnings)
{
    std::set<std::string> known;
    for (const Diagnostic& warning : facts.warnings)
        known.insert(warning.text());
    std::ranges::copy_if(warnings, std::back_inserter(facts.warnings),
                         [&](const Diagnostic& one) { return known.insert(one.text()).second; });
}

/// Whether `now` adds nothing to what an earlier import knew beside its results.
bool hasSameSettings(RunFacts then, const RunFacts& now)
{
    const RunFacts before = then;
    mergeJobs(then.jobs, now.jobs);
    then.lists.merge(now.lists);
    return then == before && then.referenceBackend == now.referenceBackend;
}

class Importer {
public:
    Importer(const std::filesystem::path& storeFile, std::uintmax_t totalBytes,
             const ImportProgress& progress, const std::stop_token& stop)
        : m_store(storeFile),
          m_writer(m_store,
                   [stop, &progress] {
                       if (progress)
                           progress(0, 0);
                       return !stop.stop_requested();
                   }),
          m_progress(progress),
          m_stop(stop),
          m_totalBytes(std::max<std::uintmax_t>(totalBytes, 1))
    {
    }

    void import(const ImportRequest& request, const std::vector<Bundle>& bundles)
    {
        const bool isNamed = !request.run.empty();
        const auto source = isNamed ? "" : sourceOf(request.paths);
        ImportSummary summary{isNamed ? request.run
                                      : unusedRunName(m_store.runs(), request.paths.front())};
        const auto existing = m_store.findRun(summary.run);
        RunId run = existing ? existing->id : m_writer.createRun(summary.run, source);
        RunRecords records = existing ? m_store.loadRecords(*existing) : RunRecords{};
        const RunFacts earlierFacts = records.facts;

        RunBuilder builder(m_writer.catalog(), std::move(records), request.device);
        BundleIntake intake(
            builder, summary,
            request.commit.empty() && existing ? existing->commit : request.commit,
            [&](auto& digest, auto blocks) { m_writer.addDetails(run, digest, blocks); });
        for (const Bundle& bundle : bundles) {
            ParallelReader reader(
                bundle.files, [this](std::size_t bytes) { advance(bytes); }, m_stop);
            intake.add(bundle, reader);
        }
        intake.requireContent(isNamed);
        if (!isNamed && !intake.hasResults()) {
            m_writer.removeRun(run);
            return restoreExports(intake.exports(), request, std::move(summary));
        }

        const Configuration configuration = intake.configurationFor(request);
        auto commit = intake.settleCommit();
        BuiltRun built = builder.finish(
            configuration, valuesDeclaredIn(request.repository, commit, summary.warnings, m_stop));
        throwIfStopped(m_stop);
        summary.addedReports = built.addedReports;
        summary.repeatedReports = built.repeatedReports;
        summary.movedReports = built.movedReports;
        summary.columns = std::move(built.reasons);
        const auto joining = isNamed ? std::span(intake.exports()) : std::span<ExportContents>();
        for (ExportContents& contents : joining) {
            if (contents.runs.size() > 1)
                throw Error(request.run,
                            "cannot take an export of several runs; import it without --run");
            addExportedRun(contents, contents.runs.front(), run, built.records, summary);
            commit = commit.empty() ? contents.runs.front().commit : commit;
        }
        if (request.needsResults && built.records.columns.empty())
            throw Error(request.paths.front().string(), "holds no test results");

        const bool isExportAlone = !joining.empty() && !intake.hasResults();
        const ProjectChoice placement =
            place(request, commit, built.records, isExportAlone ? joining[0].runs.data() : nullptr);
        if (existing && summary.addedReports > 0)
            requireSameProject(placement, *existing);
        const auto firstName = summary.run;
        bool isChanged = summary.addedReports + summary.movedReports > 0
                         || built.records.facts != earlierFacts || configuration.changesRows();
        if (isChanged)
            keepWarnings(built.records.facts, summary.warnings);
        if (!isNamed)
            isChanged = mergeWithEarlierImport(run, source, built.records, placement,
                                               configuration.changesRows(), summary);
        if (isChanged)
            save(run, built.records);
        setCommit(run, commit, summary);
        m_settlement.settle(placement, !existing && summary.run == firstName, built.records,
                            summary);
        for (const ExportContents& contents : joining)
            m_settlement.takeNotes(contents, contents.runs.front(), summary);
        if (!isNamed)
            restoreExports(intake.exports(), request, {});
        addSummary(std::move(summary), built.records);
    }

    std::vector<ImportSummary> commit()
    {
        throwIfStopped(m_stop);
        if (m_changed || m_settlement.hasChangedStore())
            m_writer.commit();
        return std::move(m_summaries);
    }

private:
    ProjectChoice place(const ImportRequest& request, const std::string& commit,
                        const RunRecords& records, const ExportedRun* exported) const
    {
        NewResults results{records, commit, request.project, request.repository, request.hostedAs};
        if (exported)
            results.exported = {exported->project, exported->marks};
        return m_settlement.place(results, request.paths.front());
    }

    void save(RunId run, const RunRecords& records)
    {
        m_writer.saveRecords(run, records);
        m_changed = true;
    }

    void setCommit(RunId run, const std::string& commit, ImportSummary& summary)
    {
        const auto earlier = m_store.findRun(summary.run)->commit;
        if (commit.empty() || commit == earlier)
            return;
        if (!earlier.empty())
            summary.warnings.push_back(
                {summary.run, "its commit was " + earlier + " and is now " + commit});
        m_writer.setCommit(run, commit);
        m_changed = true;
    }

    void addSummary(ImportSummary summary, const RunRecords& records)
    {
        for (const auto& [column, facts] : records.facts.columns) {
            if (!facts.caveats.empty() && summary.columns.contains(column))
                summary.caveats[column] = facts.caveats;
        }
        m_settlement.pointToHiddenNotes(records, summary);
        m_summaries.push_back(std::move(summary));
    }

    void addExportedRun(const ExportContents& contents, const ExportedRun& exported, RunId run,
                        RunRecords& records, ImportSummary& summary)
    {
        const auto added =
            mergeRun(records, exported.records, contents.catalog, m_writer.catalog());
        summary.addedReports += added;
        summary.repeatedReports += exported.records.texts.reports.size() - added;
        for (const auto& [column, attempts] : exported.records.columns)
            summary.columns[column].insert("the export");
        for (const auto& [digest, blocks] : exported.details)
            m_writer.addDetails(run, digest, blocks);
    }

    /// Each run comes back under its own name, or is found if the store has it already.
    void restoreExports(std::span<ExportContents> exports, const ImportRequest& request,
                        ImportSummary summary)
    {
        if (!exports.empty() && !request.device.empty())
            summary.warnings.push_back(
                {"--device", "does not apply to an export, which has its columns"});
        for (ExportContents& contents : exports) {
            for (const ExportedRun& exported : contents.runs) {
                const auto source = "export\n" + exported.name;
                const auto firstName = summary.run = unusedName(m_store.runs(), exported.name);
                RunId run = m_writer.createRun(summary.run, source);
                RunRecords records;
                addExportedRun(contents, exported, run, records, summary);
                const bool takesGiven =
                    !request.commit.empty() && &exported == &contents.runs.back();
                const auto& commit = takesGiven ? request.commit : exported.commit;
                const ProjectChoice placement = place(request, commit, records, &exported);
                if (mergeWithEarlierImport(run, source, records, placement, false, summary,
                                           exported.name))
                    save(run, records);
                setCommit(run, commit, summary);
                m_settlement.settle(placement, summary.run == firstName, records, summary);
                m_settlement.takeNotes(contents, exported, summary);
                addSummary(std::exchange(summary, {}), records);
            }
        }
    }

    /// Opening the same paths again finds their run, and one that has gained reports replaces it.
    /// Other results in the same place are another run. False if `run` is now the earlier one,
    /// which needs no saving. A run named `twin` is found too, but never replaced.
    bool mergeWithEarlierImport(RunId& run, const std::string& source, const RunRecords& records,
                                const ProjectChoice& placement, bool hasNewRows,
                                ImportSummary& summary, const std::string& twin = {})
    {
        const auto now = records.texts.placedReports();
        for (const RunInfo& earlier : m_store.runs()) {
            if (earlier.id == run || (earlier.source != source && earlier.name != twin)
                || placement.contradicts(earlier))
                continue;
            const auto then = m_store.loadTexts(earlier.id).placedReports();
            if (earlier.source == source ? !std::ranges::includes(now, then) : now != then)
                continue;
            summary.run = earlier.name;
            if (now == then) {
                summary.repeatedReports += std::exchange(summary.addedReports, 0);
                if (earlier.source != source
                    || (!hasNewRows
                        && hasSameSettings(m_store.loadFacts(earlier.id), records.facts))) {
                    m_writer.removeRun(std::exchange(run, earlier.id));
                    return false;
                }
            }
            m_writer.removeRun(earlier.id);
            m_writer.renameRun(run, earlier.name);
            m_writer.setCommit(run, earlier.commit);
            setRunProject(m_store.database(), run, earlier.project, earlier.projectBasis);
            break;
        }
        return true;
    }

    void advance(std::size_t bytes)
    {
        const std::lock_guard lock(m_progressMutex);
        m_readBytes += bytes;
        if (m_progress)
            m_progress(std::min(m_readBytes, m_totalBytes), m_totalBytes);
    }

    Store m_store;
    StoreWriter m_writer;
    const ImportProgress& m_progress;
    std::stop_token m_stop;
    Settlement m_settlement{m_store, m_writer.catalog(), m_stop};
    std::mutex m_progressMutex;
    std::uintmax_t m_readBytes = 0;
    std::uintmax_t m_totalBytes;
    std::vector<ImportSummary> m_summaries;
    bool m_changed = false;
};

} // namespace

std::vector<ImportSummary> importRuns(const std::filesystem::path& storeFile,
                                      const std::vector<ImportRequest>& requests,
                                      const ImportProgress& progress, const std::stop_token& stop)
{
    std::vector<std::vector<Bundle>> bundles;
    std::uintmax_t totalBytes = 0;
    for (const ImportRequest& request : requests) {
        auto& own = bundles.emplace_back();
        for (const auto& path : request.paths) {
            for (const BundleFile& file : own.emplace_back(listBundle(path, stop)).files)
                totalBytes += file.size;
        }
    }
    Importer importer(storeFile, totalBytes, progress, stop);
    for (std::size_t at = 0; at < requests.size(); ++at)
        importer.import(requests[at], bundles[at]);
    return importer.commit();
}

} // namespace crosshatch
