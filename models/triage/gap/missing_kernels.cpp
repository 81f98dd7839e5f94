#include "models/triage/gap/missing_kernels.h"

#include "models/suite/failure_wording.h"
#include "models/triage/query/selection.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <unordered_map>

namespace crosshatch {

std::vector<MissingKernel> rankMissingKernels(const Matrix& matrix, const NameFacets& facets,
                                              std::uint32_t column, const Selection* selection)
{
    struct Blocked {
        std::vector<CellAddress> cells;
        std::set<std::string> dtypes;
        std::set<std::string> variants;
    };
    std::unordered_map<MessageId, KernelMention> mentions;
    std::map<std::string, Blocked> byName;
    for (const std::uint32_t row : matrix.rowsOf(column)) {
        const CellAddress at{row, column};
        const Cell cell = matrix.after(at);
        if (isGreen(cell.outcome) || cell.outcome == Outcome::XPass
            || (selection && !selection->keeps(at)))
            continue;
        const auto [known, isNew] = mentions.try_emplace(cell.message);
        KernelMention& mention = known->second;
        if (isNew)
            mention = firstAnswerOf<&Dialect::failures, &FailureWording::missingKernel>(
                matrix.message(at));
        if (mention.empty())
            continue;
        Blocked& blocked = byName[mention.name];
        blocked.cells.push_back(at);
        blocked.dtypes.emplace(mention.dtype.empty() ? facets.dtype(at.row)
                                                     : std::string_view(mention.dtype));
        blocked.variants.insert(mention.variant);
    }
    std::vector<MissingKernel> kernels;
    for (auto& [name, blocked] : byName) {
        std::vector<std::string> dtypes(blocked.dtypes.begin(), blocked.dtypes.end());
        dtypes.insert(dtypes.end(), blocked.variants.begin(), blocked.variants.end());
        std::erase(dtypes, "");
        kernels.push_back({name, std::move(blocked.cells), std::move(dtypes)});
    }
    std::ranges::stable_sort(kernels, std::greater(),
                             [](const MissingKernel& kernel) { return kernel.cells.size(); });
    return kernels;
}

} // namespace crosshatch
