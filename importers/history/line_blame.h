#pragma once

#include "importers/history/file_history.h"

namespace crosshatch {

/// For each line from `first` to `last`, the last commit to touch it, as `git blame` tells.
std::vector<Origin> blameLines(FileHistory& history, const SourceFile& file, std::uint32_t first,
                               std::uint32_t last, const std::stop_token& stop = {});

} // namespace crosshatch
