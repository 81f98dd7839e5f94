#pragma once

#include "models/triage/failures/clusters.h"

#include <filesystem>

namespace crosshatch {

class Selection;

/// Groups the head's red cells, or those of them that a selection keeps, by message and frame.
std::vector<Cluster> findClusters(const std::filesystem::path& storeFile, const Matrix& matrix,
                                  const Selection* selection = nullptr,
                                  const std::stop_token& stop = {});

} // namespace crosshatch
