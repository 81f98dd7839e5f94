#pragma once

#include "app/usecases/sources/sources.h"
#include "models/trial/trial.h"

// All that trials ask of patches.
namespace crosshatch {

struct PatchPreview;

struct Unskipping {
    std::string diff;
    /// By cell: the files whose edits are for it.
    std::map<CellAddress, std::set<std::string>> editedFor;
    std::vector<Diagnostic> warnings;

    /// Drops the doubts about these cells that reading left, and that running them settles.
    /// Warnings that say the same of several cells become one.
    void settle(const std::vector<TrialCell>& cells);
};

/// The patch that takes the sites off those cells, and leaves them on all others.
Unskipping unskipCells(const std::filesystem::path& storeFile, const Matrix& matrix,
                       const SourceOptions& sources, std::vector<CellAddress> cells,
                       const std::stop_token& stop, bool mayFreeMore = false);

/// The cells that a patch of the Patch page is meant to change.
std::vector<CellAddress> cellsMeantBy(const PatchPreview& patch);

/// For `git am` and `git apply`. The paragraphs are those of freeingMessage().
std::string mailOfFreeing(const std::vector<std::string>& paragraphs, std::string_view diff,
                          const std::filesystem::path& repository);

} // namespace crosshatch
