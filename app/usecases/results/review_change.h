#pragma once

#include "app/usecases/results/load_matrix.h"
#include "models/review/review.h"

namespace crosshatch {

/// What a change did to each backend. With no repository, what the results alone support. It opens
/// sources of its own, so any thread may call it. Throws Error unless the matrix is a comparison.
Review reviewChange(const Matrix& comparison, const ChangeSources& sources,
                    const Selection* selection = nullptr, const std::stop_token& stop = {});

} // namespace crosshatch
