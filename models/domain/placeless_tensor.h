#pragma once

#include "models/domain/source_file.h"

#include <vector>

namespace crosshatch {

/// A tensor or a module that is created with no device.
struct PlacelessTensor {
    enum class Kind : std::uint8_t {
        /// It takes `device=`.
        Factory,
        Module,
        /// It takes no device, so its result has to be moved.
        CpuOnlyFactory,
    };
    enum class Home : std::uint8_t { Test, SetUp, TopLevel };

    /// A call of a helper, and that helper's `def`.
    struct Step {
        Location call;
        Location function;
    };

    Kind kind = Kind::Factory;
    Location call;
    /// A function's dotted name, or the name of a module's class.
    std::string callee;
    /// The code that runs it, by way of these helpers, the outermost first.
    Home home = Home::Test;
    std::vector<Step> steps;
    /// Where the test reads the variable that holds it, if its home is elsewhere.
    std::vector<Location> uses;
    /// It was seen to meet a value on the device. Otherwise it merely has no reason to stay.
    bool meetsDevice = false;
    /// The test also computes with it on the CPU. Its `uses` are those that need the device.
    bool isNeededOnCpu = false;
    /// It says `device="cpu"`, yet nothing else explains the mismatch that it is part of.
    bool saysCpu = false;
};

} // namespace crosshatch
