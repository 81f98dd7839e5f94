#pragma once

#include "models/domain/skip_site.h"

namespace crosshatch {

bool mayActOn(const Gate& gate, const std::string& backend);
/// The devices that a gate can act on: "all", "cuda, xpu", "all but cpu" or "none".
std::string devicesOf(const Gate& gate);

} // namespace crosshatch
