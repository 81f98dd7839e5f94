#pragma once

#include "models/domain/condition.h"

#include <array>
#include <string_view>

namespace crosshatch {

/// The class suffix that stands for whichever out-of-tree backend is loaded.
inline constexpr std::string_view privateUse = "privateuse1";

/// Backends that put their own name into test names while their classes say PRIVATEUSE1.
inline constexpr std::array<std::string_view, 4> privateUseDevices{"npu", "mlu", "musa", "openreg"};

inline constexpr std::array<std::string_view, 9> inTreeDevices{"cpu", "cuda", "xpu",  "hpu", "mps",
                                                               "xla", "mtia", "lazy", "meta"};

/// That a test runs under dynamo, which the other compilers do too.
inline Condition underDynamo()
{
    return Condition::is(fact::mode, {"dynamo", "aot_eager", "inductor"});
}

/// That a test is generated for a device, for "gpu", or for whichever stands in for "privateuse1".
inline Condition onDevice(const std::string& device)
{
    if (device == "gpu")
        return Condition::is(fact::device, {"cuda", "xpu"});
    if (device != privateUse)
        return Condition::is(fact::device, {device});
    return !Condition::is(fact::device, {inTreeDevices.begin(), inTreeDevices.end()});
}

} // namespace crosshatch
