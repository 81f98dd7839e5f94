#pragma once

#include "importers/results/rows/name_form_table.h"
#include "models/domain/attempt.h"
#include "models/domain/test_catalog.h"
#include "models/suite/device_parameters.h"

namespace crosshatch {

/// Gives the attempt the row of its name without `parameter`, in place of the one that it had.
void setDeviceParameter(Attempt& attempt, const DeviceParameter& parameter, TestCatalog& catalog,
                        NameFormTable& nameForms);

/// Gives the attempts the rows that their reported names lead to with these backends.
void findDeviceParameters(std::span<Attempt> attempts, const BackendValues& backends,
                          TestCatalog& catalog, NameFormTable& nameForms);

} // namespace crosshatch
