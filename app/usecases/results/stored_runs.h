#pragma once

#include "models/triage/matrix.h"

#include <filesystem>

namespace crosshatch {

/// Oldest first.
std::vector<RunInfo> listRuns(const std::filesystem::path& storeFile);

/// Without loading its results. The runs of a Matrix carry theirs.
RunFacts loadRunFacts(const std::filesystem::path& storeFile, const std::string& run);

/// `head` compared with `base`, or alone if `base` is empty.
MatrixPtr loadMatrix(const std::filesystem::path& storeFile, const std::string& base,
                     const std::string& head, const std::stop_token& stop = {});

/// The head's attempts at one cell, with their tracebacks, oldest first.
std::vector<AttemptDetail> loadAttempts(const std::filesystem::path& storeFile,
                                        const Matrix& matrix, CellAddress at);

} // namespace crosshatch
