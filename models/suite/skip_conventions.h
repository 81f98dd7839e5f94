#pragma once

#include <string_view>
#include <vector>

namespace crosshatch {

/// Where a suite keeps its skips outside the tests, and what they say in reports.
struct SkipConventions {
    /// The folder of its installed package that tests are generated from, such as "jax/_src".
    std::string_view supportFolder;
    /// Reasons that its helpers give to every skip, and that so tell nothing.
    std::vector<std::string_view> stockReasons;
    /// Flags that few machines have set.
    std::vector<std::string_view> rareFlags;
    /// The device for which every generic class is generated unless it says otherwise.
    std::string_view defaultDevice;
    /// Whether a file is a site by its path alone.
    bool (*isMarkerFile)(std::string_view path) = nullptr;
    /// A marked test is reported as skipped. Whether the message says that it passed.
    bool (*saysMarkedTestPassed)(std::string_view message) = nullptr;
    /// What to call the list behind a skip's message, if it is one that a checkout lacks.
    std::string_view (*missingList)(std::string_view message) = nullptr;
    /// Patterns for its own ways to ask what a machine has, and to say what that lacks.
    std::string_view machineProbe;
    std::string_view machineLack;
};

} // namespace crosshatch
