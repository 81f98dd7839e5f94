#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

bool isKnownBackend(std::string_view name);
/// Whether a suite has the device without a plugin.
bool isBuiltInDevice(std::string_view device);
/// Whether it is no device, but what a suite calls whichever plugin is loaded.
bool standsForPlugins(std::string_view device);
/// Whether a variable such as `ref_device` is named for a second device, to compare with or to move
/// to, and so does not hold the one under test.
bool namesSecondDevice(std::string_view variable);

/// "cpu" for the column "cpu/asan".
std::string_view backendOf(std::string_view column);
/// "asan" and "slow" for "cpu/asan+slow".
std::vector<std::string_view> variantsOfColumn(std::string_view column);

/// For each column, whether one of the devices names it, in any letter case. A backend stands for
/// its variants only if it is no column itself. No devices name all; one that fits none is an
/// Error.
std::vector<bool> columnsNamed(std::span<const std::string> columns,
                               std::span<const std::string> devices);

/// What the backend is called in test names and sources: ROCm runs the CUDA tests.
std::string_view deviceOf(std::string_view backend);

/// Whether tests generated for `device` are the ones that `backend` is meant to run.
bool isOwnDevice(std::string_view backend, std::string_view device);

} // namespace crosshatch
