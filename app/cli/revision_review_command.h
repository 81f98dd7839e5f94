#pragma once

#include "app/cli/grammar.h"
#include "app/usecases/results/load_matrix.h"

namespace crosshatch {

/// `review` with no runs, which compares the skips of two revisions.
ExitStatus revisionReviewCommand(const ChangeSources& sources, Format format,
                                 const Options& options, const Console& console);

} // namespace crosshatch
