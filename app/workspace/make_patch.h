#pragma once

#include "app/workspace/sources.h"

namespace crosshatch {

struct PatchRequest {
    /// Skip or XFail.
    Effect effect = Effect::Skip;
    /// Those that are not red are ignored.
    std::vector<CellAddress> cells;
    /// If empty, one is written that names the devices.
    std::string reason;
    /// "decorator" or "op-set"; if empty, what suits each test.
    std::string style;
};

struct Patch {
    /// Empty if no cell could be patched.
    std::string diff;
    std::size_t redCells = 0;
    std::size_t silencedCells = 0;
    /// Cells that were left out, or skipped instead of expected to fail, with the reason.
    std::vector<Diagnostic> warnings;
};

/// Writes a patch that silences the cells. It reads the edited sources again, and leaves out any
/// edit that would hide other cells of the run.
Patch makePatch(const std::filesystem::path& storeFile, const Matrix& matrix, Sources& sources,
                const PatchRequest& request, const std::stop_token& stop = {});

} // namespace crosshatch
