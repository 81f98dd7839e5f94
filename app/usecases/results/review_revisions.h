#pragma once

#include "app/usecases/results/load_matrix.h"
#include "models/review/site_change.h"

#include <stop_token>
#include <string>
#include <vector>

namespace crosshatch {

/// What a change did to the skips, from its sources alone. With no revision, the head is the
/// working tree. Given devices, only the sites that may act on one of them are kept. It opens
/// sources of its own, so any thread may call it. Throws Error for a bad repository or revision.
RevisionReview reviewRevisions(const ChangeSources& sources,
                               const std::vector<std::string>& devices = {},
                               const std::stop_token& stop = {});

} // namespace crosshatch
