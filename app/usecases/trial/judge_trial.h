#pragma once

#include "app/usecases/sources/sources.h"
#include "models/trial/verdict.h"

namespace crosshatch {

struct JudgedTrial {
    Trial trial;
    TrialResults results;
    TrialVerdict verdict;
};

/// Reads a trial's folder, and runs nothing in it.
JudgedTrial judgeTrialFolder(const std::filesystem::path& folder);

/// Keeps the verdict as evidence. Doing so twice changes nothing.
void keepVerdict(const std::filesystem::path& storeFile, const JudgedTrial& judged,
                 const std::stop_token& stop = {});

struct FreeingPatch {
    /// With its commit message. Empty if it frees nothing.
    std::string mail;
    std::size_t cells = 0;
    std::vector<Diagnostic> warnings;
};

/// The patch that frees the cells of a lift which passed every time. Throws Error unless the store
/// has the trial's run, which shows what else needs each site, and the repository has its sources.
FreeingPatch freeingPatchOf(const std::filesystem::path& storeFile, const JudgedTrial& judged,
                            SourceOptions options, const std::stop_token& stop = {});

} // namespace crosshatch
