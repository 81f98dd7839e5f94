#pragma once

#include "models/domain/skip_site.h"

#include <string>

namespace crosshatch {

/// Where a gate acts, in words: "all devices", "cuda (float16)", "xpu, if its condition holds".
std::string extentOf(const Gate& gate);

/// How a gate differs from its earlier self, over all the facts that either asks about.
struct GateShift {
    /// There are tests that it silences now, or more surely or more fully than before.
    bool gains = false;
    bool loses = false;
    /// Only running the code would tell all that they do.
    bool isOpen = false;
};

GateShift shiftBetween(const Gate& before, const Gate& after);

/// Whether they are built alike, which is quick to tell.
bool isSameGate(const Gate& before, const Gate& after);

} // namespace crosshatch
