#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// The class suffix that stands for whichever out-of-tree backend is loaded.
inline constexpr std::string_view privateUse = "privateuse1";

/// Backends that put their own name into test names while their classes say PRIVATEUSE1.
inline constexpr std::array<std::string_view, 4> privateUseDevices{"npu", "mlu", "musa", "openreg"};

inline constexpr std::array<std::string_view, 9> inTreeDevices{"cpu", "cuda", "xpu",  "hpu", "mps",
                                                               "xla", "mtia", "lazy", "meta"};

bool isKnownBackend(std::string_view name);

/// "cpu" for the column "cpu/dynamo_wrapped".
std::string_view backendOf(std::string_view column);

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
