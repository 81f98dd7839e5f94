#pragma once

#include "models/domain/name_form.h"

#include <optional>
#include <string>
#include <string_view>

namespace crosshatch {

namespace fact {
/// For a copy of a test: its name in the template, which holds its parameters too.
inline constexpr const char* copiedName = "<copied name>";
} // namespace fact

/// The row that the copies of one test share: "FooTests" and "test_abs" for
/// `FooCpuTests.test_abs_cpu` and `FooGPUTests.test_abs_cuda`.
struct SharedRow {
    std::string className;
    std::string name;
    std::string device;
};

bool isCopyClass(std::string_view className);
/// Nothing unless the reported names are those of such a copy.
std::optional<SharedRow> sharedRowOf(std::string_view className, std::string_view name);
/// Whether the tests of that form are copies that are in their shared rows.
bool sharesRowOfCopies(const NameForm& nameForm);

} // namespace crosshatch
