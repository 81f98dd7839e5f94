#pragma once

#include <array>
#include <string_view>

namespace crosshatch {

/// The class suffix that stands for whichever out-of-tree backend is loaded.
inline constexpr std::string_view privateUse = "privateuse1";

/// Backends that put their own name into test names while their classes say PRIVATEUSE1.
inline constexpr std::array<std::string_view, 4> privateUseDevices{"npu", "mlu", "musa", "openreg"};

inline constexpr std::array<std::string_view, 9> inTreeDevices{"cpu", "cuda", "xpu",  "hpu", "mps",
                                                               "xla", "mtia", "lazy", "meta"};

} // namespace crosshatch
