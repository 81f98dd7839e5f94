#pragma once

#include "app/workspace/sources.h"
#include "models/patch/edit.h"

#include <set>

namespace crosshatch {

/// The cells that the sites written by one edit apply to.
struct Reach {
    std::set<CellAddress> certain;
    /// With those whose condition cannot be decided.
    std::set<CellAddress> possible;
};

/// Reads the edited files as `why` would. `testFiles` are reported files to look at besides those
/// that are edited or name an edited module. The result is by the index of the edit.
std::map<std::size_t, Reach> reachOfEdits(std::span<const EditedFile> files, const Matrix& matrix,
                                          Sources& sources, const std::set<std::string>& testFiles,
                                          const std::stop_token& stop);

} // namespace crosshatch
