#pragma once

#include "app/workspace/review/review_context.h"

namespace crosshatch {

/// What the calls of `instantiate_device_type_tests` make of a class for one device.
struct DeviceReach {
    /// Empty for a plain class, and for one that is generated in some other way.
    std::vector<Location> calls;
    /// The `only_for` and `except_for` among their arguments.
    std::vector<Location> limits;
    Truth generated = Truth::Unknown;
};

DeviceReach reachOf(const TestClass& testClass, const Spelling& spelling);

/// What the calls say, for telling that they were edited where their effect cannot be read.
std::string wordsOf(const DeviceReach& reach, Revision& revision, const std::stop_token& stop);

/// The calls, and the values of the variables that limit them.
std::vector<Exhibit> exhibitsOf(const DeviceReach& reach, Revision& revision, bool atBase,
                                const std::stop_token& stop);

/// How the cell's device is spelled, also where its class is a plain one.
Spelling deviceSpellingOf(const Matrix& matrix, CellAddress at);

} // namespace crosshatch
