#pragma once

#include "models/suite/device_naming.h"

namespace crosshatch {

/// Finds a backend that nobody has named by how PyTorch generates tests: each class ends in the
/// device or in PRIVATEUSE1, and each of its names in the device and then dtypes.
std::vector<std::string> findUnknownDevices(std::span<const TestsOfReport> reports,
                                            const TestCatalog& catalog,
                                            const std::vector<NameForm>& nameForms);

} // namespace crosshatch
