#include "app/workspace/import_runs.h"

#include "app/workspace/parallel_reader.h"
#include "app/workspace/run_names.h"
#include "importers/results/run_builder.h"
#include "models/domain/text.h"
#include "models/store/store_writer.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

class Importer {
public:
    Importer(const std::filesystem::path& storeFile, std::uintmax_t totalBytes,
             const ImportProgress& progress, const std::stop_token& stop)
        : m_store(storeFile),
          m_writer(m_store, [stop, &progress] {
    if (progress)
        progress(0, 0);
    return !stop.stop_requested(); }),
          m_progress(progress),
          m_stop(stop),
          m_totalBytes(std::max<std::uintmax_t>(totalBytes, 1))
    {
    }

    ImportSummary import(const ImportRequest& request, const std::vector<Bundle>& bundles)
    {
        const bool isNamed = !request.run.empty();
        const auto source = isNamed ? "" : sourceOf(request.paths);
        ImportSummary summary{isNamed ? request.run
                                      : unusedRunName(m_store.runs(), request.paths.front())};
        const auto existing = m_store.findRun(summary.run);
        RunId run = existing ? existing->id : m_writer.createRun(summary.run, source);

        RunBuilder builder(m_writer.catalog(),
                           existing ? m_store.loadRecords(*existing) : RunRecords{},
                           request.device);
        for (const Bundle& bundle : bundles)
            addBundle(bundle, run, builder, summary);
        BuiltRun built = builder.finish();
        throwIfStopped(m_stop);
        summary.addedReports = built.addedReports;
        summary.repeatedReports = built.repeatedReports;
        summary.columns = std::move(built.reasons);
        built.records.facts.warnings = summary.warnings;
        if (!isNamed)
            run = mergeWithEarlierImport(run, source, built.records.texts, summary);
        if (summary.addedReports > 0)
            m_writer.saveRecords(run, built.records);

        const auto earlierCommit = m_store.findRun(summary.run)->commit;
        const bool changesCommit = !request.commit.empty() && request.commit != earlierCommit;
        if (changesCommit && !earlierCommit.empty())
            summary.warnings.push_back(
                {summary.run, "its commit was " + earlierCommit + " and is now " + request.commit});
        if (changesCommit)
            m_writer.setCommit(run, request.commit);
        m_changed = m_changed || changesCommit || summary.addedReports > 0;
        return summary;
    }

    void commit()
    {
        throwIfStopped(m_stop);
        if (m_changed)
            m_writer.commit();
    }

private:
    void addBundle(const Bundle& bundle, RunId run, RunBuilder& builder, ImportSummary& summary)
    {
        auto& warnings = summary.warnings;
        warnings.insert(warnings.end(), bundle.warnings.begin(), bundle.warnings.end());
        std::optional<Diagnostic> firstFailure;
        bool anyRead = false;
        ParallelReader reader(
            bundle.files, [this](std::size_t bytes) { advance(bytes); }, m_stop);
        for (const BundleFile& file : bundle.files) {
            auto [result, details] = reader.next();
            if (!result.report) {
                ++summary.otherFiles;
                continue;
            }
            const bool isUseless =
                !result.failure.empty()
                || (result.report->info.damaged && result.report->records.empty());
            if (!result.failure.empty())
                result.warnings.insert(result.warnings.begin(), std::move(result.failure));
            if (isUseless && !firstFailure && !result.warnings.empty())
                firstFailure = {file.path.string(), result.warnings.front()};
            anyRead = anyRead || !isUseless;
            for (std::string& warning : result.warnings)
                warnings.push_back({file.path.string(), std::move(warning)});
            builder.add(*result.report);
            m_writer.addDetails(run, result.report->info.digest, details);
        }
        if (anyRead)
            return;
        if (firstFailure || !bundle.warnings.empty())
            throw Error(
                firstFailure
                    .value_or(bundle.warnings.empty() ? Diagnostic{} : bundle.warnings.front())
                    .text());
        throw Error(bundle.path.string(),
                    (bundle.isFolder ? "holds no test reports" : "not a test report")
                        + std::string("; Crosshatch reads ") + knownFormats());
    }

    /// Opening the same paths again finds their run, and one that has gained reports replaces it.
    /// Other results in the same place are another run.
    RunId mergeWithEarlierImport(RunId run, const std::string& source, const RunTexts& texts,
                                 ImportSummary& summary)
    {
        const auto now = texts.placedReports();
        for (const RunInfo& earlier : m_store.runs()) {
            if (earlier.source != source || earlier.id == run)
                continue;
            const auto then = m_store.loadTexts(earlier.id).placedReports();
            if (!std::ranges::includes(now, then))
                continue;
            summary.run = earlier.name;
            if (now == then) {
                summary.repeatedReports += std::exchange(summary.addedReports, 0);
                m_writer.removeRun(run);
                return earlier.id;
            }
            m_writer.removeRun(earlier.id);
            m_writer.renameRun(run, earlier.name);
            m_writer.setCommit(run, earlier.commit);
            break;
        }
        return run;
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
    std::mutex m_progressMutex;
    std::uintmax_t m_readBytes = 0;
    std::uintmax_t m_totalBytes;
    bool m_changed = false;
};

} // namespace

std::string ImportSummary::text() const
{
    std::string line = run + ": " + counted(addedReports, "report") + " added";
    if (repeatedReports > 0)
        line += ", " + std::to_string(repeatedReports) + " already there";
    if (otherFiles > 0)
        line += ", " + counted(otherFiles, "other file") + " passed over";
    return line;
}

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
    try {
        Importer importer(storeFile, totalBytes, progress, stop);
        std::vector<ImportSummary> summaries;
        summaries.reserve(requests.size());
        for (std::size_t at = 0; at < requests.size(); ++at)
            summaries.push_back(importer.import(requests[at], bundles[at]));
        importer.commit();
        return summaries;
    } catch (const Error&) {
        // Giving up the wait for another writer looks like a locked store.
        throwIfStopped(stop);
        throw;
    }
}

} // namespace crosshatch
