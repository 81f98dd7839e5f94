#include "models/triage/failures/clusters.h"

#include "models/domain/error.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>
#include <unordered_map>

namespace crosshatch {
namespace {

CellAddress withUsualWording(const Matrix& matrix, const std::vector<CellAddress>& cells)
{
    std::unordered_map<std::string, std::pair<std::size_t, CellAddress>> wordings;
    std::pair<std::size_t, CellAddress> best;
    for (const CellAddress at : cells) {
        auto& wording = wordings.try_emplace(headlineOf(matrix.message(at)), 0, at).first->second;
        if (++wording.first > best.first)
            best = wording;
    }
    return best.second;
}

} // namespace

std::vector<Cluster> clusterFailures(const Matrix& matrix, std::span<const Failure> failures,
                                     const std::stop_token& stop)
{
    const FailureMasks masks;
    std::unordered_map<MessageId, std::string> signatures;
    std::map<std::pair<std::string_view, std::string_view>, std::vector<CellAddress>> cellsByCause;
    for (const auto& [at, frame] : failures) {
        throwIfStopped(stop);
        const auto [signature, isNew] = signatures.try_emplace(matrix.after(at).message);
        if (isNew)
            signature->second = masks.causeText(matrix.message(at));
        cellsByCause[{signature->second, frame}].push_back(at);
    }

    std::vector<Cluster> clusters;
    for (auto& [cause, cells] : cellsByCause) {
        std::ranges::sort(cells);
        Cluster cluster{std::string(cause.first.empty() ? "(no message)" : cause.first),
                        std::string(cause.second), std::move(cells)};
        cluster.representative = withUsualWording(matrix, cluster.cells);
        cluster.counts.resize(matrix.columnCount());
        for (const CellAddress at : cluster.cells) {
            ++cluster.counts[at.column];
            cluster.newlyBroken += isNewlyBroken(matrix.change(at)) ? 1 : 0;
        }
        clusters.push_back(std::move(cluster));
    }
    std::ranges::stable_sort(clusters, std::greater(), [](auto& one) { return one.cells.size(); });
    return clusters;
}

} // namespace crosshatch
