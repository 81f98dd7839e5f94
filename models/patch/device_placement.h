#pragma once

#include "models/domain/placeless_tensor.h"
#include "models/patch/style.h"

namespace crosshatch {

struct DevicePlacement {
    /// It has no edits if nothing could be placed.
    Draft draft;
    /// Those that no name of the device reaches, or that lie outside the repository.
    std::vector<Location> left;
};

/// Puts the test's tensors and modules on its device, and leaves other tests as they are.
DevicePlacement placeOnDevice(const GeneratedTest& test, std::span<const PlacelessTensor> tensors,
                              SyntaxTrees& syntax);

/// An expression for the device under test that is valid at `at`, a place in the test or its
/// class. If there is none, the draft gets a variable for the module.
std::string deviceNameAt(const Location& at, const GeneratedTest& test, Draft& draft,
                         SyntaxTrees& syntax);

} // namespace crosshatch
