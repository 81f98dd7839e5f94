#include "app/usecases/results/load_matrix.h"

#include "importers/history/revision_range.h"
#include "models/store/store.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::vector<FileRename> renamesOfRuns(const ChangeSources& sources, const RunInfo& base,
                                      const RunInfo& head, std::vector<Diagnostic>& warnings)
{
    if (sources.head.repository.empty())
        return {};
    const Repository repository(sources.head.repository);
    // What the user named must be there; what a run recorded may not be.
    if (!sources.baseRevision.empty())
        sources.givenBaseIn(repository);
    if (!sources.head.revision.empty())
        repository.resolve(sources.head.revision);
    if (sources.baseRevisionOf(base).empty())
        return {};
    try {
        const auto headCommit = sources.headIn(repository, head);
        return renamesBetween(repository, repository.resolve(sources.baseRevisionOf(base)),
                              headCommit);
    } catch (const Error& error) {
        warnings.push_back({"git's renames are not used", error.what()});
        return {};
    }
}

/// Reads the base's files when first asked, which most comparisons never do.
FileTest filesOfBase(const ChangeSources& sources, const RunInfo& base)
{
    const auto revision = sources.baseRevisionOf(base);
    if (sources.head.repository.empty() || revision.empty())
        return {};
    return [folder = sources.head.repository, revision,
            files = std::optional<std::vector<std::string>>()](std::string_view file) mutable {
        try {
            if (!files) {
                files.emplace();
                const Repository repository(folder);
                files = repository.files(repository.resolve(revision));
            }
        } catch (const Error&) {
            return false; // renamesOfRuns() has warned of it.
        }
        const auto ending = "/" + std::string(file);
        return std::ranges::any_of(*files, [&](const std::string& path) {
            return path == file || path.ends_with(ending);
        });
    };
}

} // namespace

std::string ChangeSources::givenBaseIn(const Repository& repository) const
{
    try {
        return repository.resolve(baseRevision);
    } catch (const Error&) {
        throw Error(head.repository.string(),
                    "has no commit \"" + baseRevision
                        + "\"; fetch it, or give another with --base-rev");
    }
}

std::string ChangeSources::headIn(const Repository& repository, const RunInfo& run) const
{
    const auto& revision = head.revision.empty() ? run.commit : head.revision;
    if (!revision.empty())
        return repository.resolve(revision);
    return repository.workingTree().empty() ? repository.resolve("HEAD") : "";
}

LoadedMatrix loadComparison(const std::filesystem::path& storeFile, const std::string& base,
                            const std::string& head, const ChangeSources& sources,
                            const std::stop_token& stop)
{
    const Store store(storeFile);
    const auto consistent = store.snapshot();
    LoadedMatrix loaded;
    auto baseRun = base.empty() ? std::nullopt : std::optional(store.loadRun(store.runNamed(base)));
    Run headRun = store.loadRun(store.runNamed(head));
    const auto renames = baseRun
                             ? renamesOfRuns(sources, baseRun->info, headRun.info, loaded.warnings)
                             : std::vector<FileRename>();
    const auto baseHadFile = baseRun ? filesOfBase(sources, baseRun->info) : FileTest();
    loaded.matrix = std::make_shared<Matrix>(store.loadCatalog(), std::move(baseRun),
                                             std::move(headRun), stop, renames, baseHadFile);
    return loaded;
}

} // namespace crosshatch
