#pragma once

#include "importers/results/reports/report_records.h"

#include <optional>

namespace crosshatch {

/// The "file.py::Class::test[with spaces]" that the text starts with, or empty.
std::string_view leadingNodeId(std::string_view text);

/// Named as the same test is in JUnit. Nothing unless there is a file and a name.
std::optional<TestName> splitNodeId(std::string_view id);

/// Stands for a file that failed outside any test, as pytest names one that it cannot collect.
TestName wholeFileTest(std::string_view file);

} // namespace crosshatch
