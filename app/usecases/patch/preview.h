#pragma once

#include "app/usecases/sources/sources.h"
#include "models/patch/actions/order.h"

#include <array>
#include <set>

namespace crosshatch {

std::vector<std::string> patchStyleNames();

/// Reads the sources afresh and changes nothing. `restore-guard` needs a matrix with a base.
PatchPreview previewPatch(const std::filesystem::path& storeFile, const Matrix& matrix,
                          const SourceOptions& sources, const PatchOrder& order,
                          const std::stop_token& stop = {});

/// The same for sources that were opened with those options.
PatchPreview previewPatch(const std::filesystem::path& storeFile, const Matrix& matrix,
                          Sources& read, const SourceOptions& sources, const PatchOrder& order,
                          const std::stop_token& stop);

} // namespace crosshatch
