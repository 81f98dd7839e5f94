#pragma once

#include "importers/results/reports/report_quirks.h"

namespace crosshatch::googletest {

/// "All/Ops" and "Add/3[xpu]" for `All/Ops.Add/5` with the value `("xpu", 3)`. Without the brackets
/// they are the names that the same case has on every device. Nothing unless its parameters, their
/// names and its instantiation name exactly one device.
SpeltCase spellDevice(const CaseWithParameters& reported);

} // namespace crosshatch::googletest
