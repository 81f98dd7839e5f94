#pragma once

#include "models/triage/operators/name_facets.h"

#include <string>
#include <vector>

namespace crosshatch {

class Selection;

/// A kernel that one column lacks, by the word of its failures.
struct MissingKernel {
    std::string name;
    /// The tests that it blocks, whether or not another column ran them.
    std::vector<CellAddress> cells;
    /// From the failures, else from the tests' names; then kinds of tensor such as "sparse".
    std::vector<std::string> dtypes;
};

/// The one that blocks most tests comes first. A skip or an xfail counts if it quotes the failure.
std::vector<MissingKernel> rankMissingKernels(const Matrix& matrix, const NameFacets& facets,
                                              std::uint32_t column,
                                              const Selection* selection = nullptr);

} // namespace crosshatch
