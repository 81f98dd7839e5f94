#pragma once

#include "models/triage/cell_history.h"
#include "models/triage/matrix.h"

#include <filesystem>
#include <span>

namespace crosshatch {

/// The history of each cell in the head's project, through the moves of its test. It unpacks only
/// the chunks that hold those tests. With an empty `repository` there are no suspect commits.
std::vector<CellHistory> loadHistories(const std::filesystem::path& storeFile, const Matrix& matrix,
                                       std::span<const CellAddress> cells,
                                       const std::filesystem::path& repository,
                                       const std::stop_token& stop = {});

} // namespace crosshatch
