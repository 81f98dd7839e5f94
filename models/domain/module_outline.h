#pragma once

#include "models/domain/own_mark.h"
#include "models/domain/source_file.h"

#include <map>
#include <vector>

namespace crosshatch {

struct ImportStatement {
    std::string module;
    Location location;
    /// What follows `from module import`; empty for `import module`.
    std::vector<Location> names;
};

struct BackendCheck {
    std::string function;
    /// It is given the test's device or array library. Otherwise it asks about the machine.
    bool takesArgument = false;
};

/// What a patch must know of a Python file to add to it.
struct ModuleOutline {
    std::shared_ptr<const SourceFile> file;
    /// The unconditional imports above the first definition, in order.
    std::vector<ImportStatement> imports;
    /// Where the first statement after any docstring starts.
    std::uint32_t codeBegin = 0;
    /// Each top-level name, with the dotted name it imports, or empty if it is defined here.
    std::map<std::string, std::string, std::less<>> names;
    /// A top-level variable that holds the device under test, if there is one.
    std::string deviceVariable;
    std::uint32_t deviceVariableAt = 0;
    /// By backend, a top-level name such as `is_hip` or `is_jax` that asks whether it is the
    /// current one.
    std::map<std::string, BackendCheck, std::less<>> backendChecks;
    /// Null unless the file mentions pytest.
    std::shared_ptr<const OwnMarks> marks;
};

} // namespace crosshatch
