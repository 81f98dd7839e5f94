#pragma once

#include "models/triage/matrix.h"

#include <span>

namespace crosshatch {

/// Failures with one cause.
struct Cluster {
    /// Their message, with `<n>`, `<op>`, `<dtype>` and the like for what differs among them.
    std::string signature;
    /// "file.py: function", or empty where the place does not matter or is not known.
    std::string frame;
    /// In the matrix's order.
    std::vector<CellAddress> cells;
    /// One that has the most usual wording.
    CellAddress representative;
    /// By column.
    std::vector<std::size_t> counts;
    /// How many were not red at the base. Zero unless the matrix is a comparison.
    std::size_t newlyBroken = 0;
};

struct Failure {
    CellAddress at;
    /// See tellingFrame().
    std::string frame;
};

/// Largest first.
std::vector<Cluster> clusterFailures(const Matrix& matrix, std::span<const Failure> failures,
                                     const std::stop_token& stop = {});

} // namespace crosshatch
