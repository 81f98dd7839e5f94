#pragma once

#include "importers/results/logs/driver_log.h"

#include <memory>

namespace crosshatch {

/// For the lines of run_test.py, and the settings that PyTorch's CI prints before them.
std::unique_ptr<DriverLog> readerOfRunTest(RunnerLogs& logs);

} // namespace crosshatch
