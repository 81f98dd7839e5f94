#pragma once

#include "app/usecases/open_results.h"

namespace crosshatch {

/// Each request imports its runs into a store of its own.
struct Example {
    /// A base and a head of a suite whose classes are made for each device.
    OpenRequest change;
    /// A recorded run of a suite whose library is a parameter.
    OpenRequest recorded;
};

/// `files` are those of resources/example, by relative path. They are unpacked once for each
/// version of them.
Example unpackExample(const std::map<std::string, std::string>& files);

} // namespace crosshatch
