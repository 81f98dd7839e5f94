#include "app/usecases/results/find_clusters.h"

#include "models/domain/error.h"
#include "models/store/cell_reader.h"
#include "models/triage/failures/tracebacks.h"
#include "models/triage/query/selection.h"

#include <algorithm>

namespace crosshatch {

std::vector<Cluster> findClusters(const std::filesystem::path& storeFile, const Matrix& matrix,
                                  const Selection* selection, const std::stop_token& stop)
{
    std::vector<std::pair<CellAddress, Attempt>> red;
    for (const CellAddress at : matrix.resultsWhere([&](CellAddress one) {
             return isRed(matrix.after(one).outcome) && (!selection || selection->keeps(one));
         }))
        red.emplace_back(at, Attempt{matrix.rows()[at.row].test});

    const Store store(storeFile);
    const auto consistent = store.snapshot();
    CellReader reader(store, matrix.head().info);
    std::ranges::sort(red, {},
                      [](auto& one) { return std::pair(one.first.column, one.second.test); });
    for (auto& [at, attempt] : red) {
        throwIfStopped(stop);
        attempt = reader.resultOf(matrix.columns()[at.column].name, attempt.test).shown;
    }

    std::ranges::sort(red, {},
                      [](auto& one) { return std::pair(one.second.report, one.second.detail); });
    std::vector<Failure> failures;
    for (const auto& [at, attempt] : red) {
        throwIfStopped(stop);
        failures.push_back({at, tellingFrame(reader.tracebackOf(attempt), matrix.message(at))});
    }
    return clusterFailures(matrix, failures, stop);
}

} // namespace crosshatch
