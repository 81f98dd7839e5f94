#pragma once

#include "models/triage/matrix.h"

#include <optional>
#include <vector>

namespace crosshatch {

/// A result of the head or of the base.
struct ComparedCell {
    CellAddress at;
    bool atBase = false;

    Cell resultIn(const Matrix& matrix) const
    {
        return atBase ? matrix.before(at) : matrix.after(at);
    }
    bool operator==(const ComparedCell&) const = default;
};

/// All results of one test, column by column, the base's before the head's.
std::vector<ComparedCell> resultsOfRow(const Matrix& matrix, std::uint32_t row);

/// The result that best explains this one: the same cell in the other run if that differs, else a
/// device with another outcome, a green one and the reference first. Nothing if it is the only one.
std::optional<ComparedCell> bestCounterpart(const Matrix& matrix, ComparedCell cell,
                                            std::uint32_t reference);

} // namespace crosshatch
