#pragma once

#include "importers/results/json/json.h"

namespace crosshatch {

/// Whether it is named as PyTorch names a shard: "test (config, 1, 5, runner)".
bool isShardJob(std::string_view name);

/// In lower case.
std::string conclusionOf(const Json& job);

/// Whether CI's word says that a job failed, timed out or was cancelled. So does an unknown word.
bool isBadEnd(std::string_view conclusion);

/// The HUD calls a keep-going job a failure from its first failed test on. Only the lack of a
/// duration shows that it still runs.
bool isFailingButRunning(const Json& job);

/// Whether a job in a reply of the HUD or of GitHub runs tests, and has ended badly or will.
bool isFailedTestJob(const Json& job, std::string_view name);

/// The name of the first step that ended badly, which only GitHub tells. Else empty.
std::string_view failedStepOf(const Json& job);

} // namespace crosshatch
