#pragma once

#include "models/patch/editing.h"

namespace crosshatch {

/// Modules are placed as tensors are.
DevicePlacement placeOnDevice(const GeneratedTest& test, std::span<const PlacelessTensor> tensors,
                              SyntaxTrees& syntax);

/// An expression for the device under test that is valid at `at`, a place in the test or its
/// class. If there is none, the draft gets a variable for the module.
std::string deviceNameAt(const Location& at, const GeneratedTest& test, Draft& draft,
                         SyntaxTrees& syntax);

} // namespace crosshatch
