#pragma once

#include "models/domain/ci_job.h"

namespace crosshatch {

/// What a job's name tells of its column.
struct JobColumn {
    /// Empty if the name does not tell.
    std::string backend;
    /// Only the lack of an accelerator in the name speaks for the backend.
    bool isAssumed = false;
    std::vector<std::string> variants;
};

JobColumn columnOfJob(const JobName& job);

/// "cpu/asan+slow".
std::string columnName(std::string_view backend, const std::vector<std::string>& variants);

/// The lower-case runs of letters and digits.
std::vector<std::string> wordsIn(std::string_view name);

/// Empty unless the words hold exactly one, with or without a version as in "cuda12".
std::string knownBackendAmong(const std::vector<std::string>& words);

} // namespace crosshatch
