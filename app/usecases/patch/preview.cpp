#include "app/usecases/patch/preview.h"

#include "app/usecases/open_results.h"
#include "importers/history/diff_hunks.h"
#include "models/domain/text.h"
#include "models/patch/actions/making.h"
#include "models/store/cell_reader.h"
#include "models/triage/query/selection.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// As git names a path inside a repository. Throws Error for any other.
std::string pathInRepository(const std::string& given, const std::filesystem::path& repository)
{
    namespace fs = std::filesystem;
    const fs::path path =
        fs::path(given).is_absolute()
            ? fs::path(given).lexically_relative(fs::absolute(repository).lexically_normal())
            : fs::path(given);
    auto plain = path.lexically_normal().generic_string();
    if (plain.ends_with('/'))
        plain.pop_back();
    const auto parts = split(plain, "/");
    if (!given.empty()
        && (parts.empty() || parts.front() == ".." || parts.front() == "."
            || std::ranges::count(parts, ".git") > 0))
        throw Error(given, "is not a path inside the repository");
    return plain;
}

/// Reads many cells of the head from one state of the store, and so unpacks each chunk once.
class AttemptsOfCells {
public:
    AttemptsOfCells(const std::filesystem::path& storeFile, const Matrix& matrix)
        : m_store(storeFile), m_snapshot(m_store.snapshot()), m_matrix(matrix)
    {
    }

    std::vector<AttemptDetail> of(CellAddress at)
    {
        CellReader& reader =
            m_readers.try_emplace(at.column, m_store, m_matrix.head().info).first->second;
        return reader.detailsOf(m_matrix.columns()[at.column].name, m_matrix.rows()[at.row].test);
    }

private:
    Store m_store;
    Transaction m_snapshot;
    const Matrix& m_matrix;
    std::map<std::uint32_t, CellReader> m_readers;
};

StoredResults storedResultsOf(const Store& store, const Matrix& matrix, AttemptsOfCells& attempts,
                              const std::stop_token& stop)
{
    const auto otherRuns = [&store, &own = matrix.head().info] {
        auto runs = store.runs();
        // A run of no known project may be of this one, and a pass that it has must not be hidden.
        std::erase_if(runs, [&, project = store.projectOf(own)](const RunInfo& run) {
            return run.id == own.id
                   || (run.project != project && run.project != defaultProject
                       && project != defaultProject);
        });
        std::ranges::reverse(runs);
        return runs;
    };
    return {otherRuns, [&store](const RunInfo& run) { return store.loadRun(run); },
            [&store, stop](const RunInfo& run) {
                return std::make_shared<Matrix>(store.loadCatalog(), std::nullopt,
                                                store.loadRun(run), stop);
            },
            [&attempts](CellAddress at) { return attempts.of(at); }};
}

} // namespace

PatchPreview previewPatch(const std::filesystem::path& storeFile, const Matrix& matrix,
                          const SourceOptions& options, PatchOrder order,
                          const std::stop_token& stop)
{
    Sources sources(options, &matrix);
    order.listFile = pathInRepository(order.listFile, options.repository);
    order.overlay = pathInRepository(order.overlay, options.repository);
    for (SitePlace& site : order.sites)
        site.path = pathInRepository(site.path, options.repository);
    const Store store(storeFile);
    AttemptsOfCells attempts(storeFile, matrix);
    const auto sourcesAt = [&](const std::string& commit) {
        return std::make_unique<Sources>(SourceOptions{options.repository, "", options.folders},
                                         commit);
    };
    const PatchInputs inputs{
        .stored = storedResultsOf(store, matrix, attempts, stop),
        .sources = sources,
        .readsRunsCommit = options.revision.empty() && !matrix.head().info.commit.empty(),
        .sourcesAt = sourcesAt,
        .git = {hunksBetween, blobIdOf},
    };
    return makePatch(inputs, matrix, std::move(order), stop);
}

PatchPreview
previewBasket(const OpenedResults& opened, const BasketItems& basket,
              std::span<const std::shared_ptr<const std::vector<CellAddress>>> cellsOfItems,
              PatchOrder& order, const std::stop_token& stop)
{
    const auto sources = opened.freshSources();
    std::vector<Diagnostic> warnings;
    order.staleOnly = basket.empty();
    if (basket.empty())
        Selection(*opened.matrix, {}, stop).forEachCell([&](CellAddress at) {
            order.cells.push_back(at);
        });
    std::vector<PatchPart> items;
    for (std::size_t at = 0; at < basket.size(); ++at) {
        PatchPart& item = items.emplace_back(
            PatchPart{basket[at]->action.value_or(order.action), *cellsOfItems[at]});
        if (item.action == PatchAction::Unskip)
            item.sites = findCollectedSites(basket[at]->sites, *sources->trees().front(), warnings);
    }
    addToOrder(order, items);
    PatchPreview patch =
        previewPatch(opened.request.store, *opened.matrix, opened.request.sources, order, stop);
    patch.sitesLeftOut += warnings.size();
    patch.warnings.insert(patch.warnings.end(), warnings.begin(), warnings.end());
    return patch;
}

} // namespace crosshatch
