#pragma once

#include "models/domain/skip_site.h"

#include <string>
#include <vector>

namespace crosshatch {

bool mayActOn(const Gate& gate, const std::string& backend);
/// The devices that a gate can act on: "all", "cuda, xpu", "all but cpu" or "none".
std::string devicesOf(const Gate& gate);

/// The ways of running, such as under a compiler, outside which a gate never acts. Empty for a gate
/// that needs none.
std::vector<std::string> modesOf(const Gate& gate);
/// For people: the modes in place of "all", or after other devices and a colon.
std::string withModes(const std::string& devices, const std::vector<std::string>& modes);

} // namespace crosshatch
