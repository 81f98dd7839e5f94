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
    for (std::uint32_t row = 0; row < matrix.rowCount(); ++row) {
        for (const std::uint32_t column : matrix.columnsOf(row)) {
            const CellAddress at{row, column};
            if (isRed(matrix.after(at).outcome) && (!selection || selection->keeps(at)))
                red.emplace_back(at, Attempt{matrix.rows()[row].test});
        }
    }

    const Store store(storeFile);
    const auto consistent = store.snapshot();
    const RunInfo& head = matrix.head().info;
    if (std::ranges::count(store.runs(), head.id, &RunInfo::id) == 0)
        throw Error(head.name, "this run is no longer in the store as it was; open it again");
    CellReader reader(store, head.id);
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
