#pragma once

#include "importers/results/json/json.h"

namespace crosshatch {

/// In lower case.
std::string conclusionOf(const Json& job);

/// Whether CI's word says that a job failed, timed out or was cancelled. So does an unknown word.
bool isBadEnd(std::string_view conclusion);

/// Whether a job in a service's list of jobs runs tests, and has ended badly or will.
bool isFailedTestJob(const Json& job, std::string_view name);

/// The name of the first step that ended badly, which only GitHub tells. Else empty.
std::string_view failedStepOf(const Json& job);

} // namespace crosshatch
