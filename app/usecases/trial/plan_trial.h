#pragma once

#include "app/usecases/sources/sources.h"
#include "app/usecases/trial/trial_folder.h"

namespace crosshatch {

struct TrialOrder {
    TrialKind kind = TrialKind::Lift;
    /// With none: for a lift every skipped cell of the columns, and for a patch the red ones.
    std::optional<std::vector<CellAddress>> cells;
    /// Those whose cells may be run; none stands for all.
    std::vector<std::string> devices;
    /// For a patch: its text, and what to call it in an error.
    std::string diff;
    std::string diffName = "the patch";
    std::size_t sample = 100;
    /// For a lift: also the sites that guard against what the machine lacks.
    bool liftsGuards = false;
    std::size_t timeout = 300;
    std::optional<std::size_t> repeat;

    std::size_t tries() const { return repeat.value_or(kind == TrialKind::Lift ? 3 : 1); }
};

/// Reads the sources afresh. It changes nothing, and runs nothing.
PlannedTrial planTrial(const std::filesystem::path& storeFile, const Matrix& matrix,
                       const SourceOptions& options, const TrialOrder& order,
                       const std::stop_token& stop = {});

} // namespace crosshatch
