#pragma once

#include "models/domain/generated_test.h"
#include "models/domain/placeless_tensor.h"
#include "models/domain/source_tree.h"

#include <functional>
#include <stop_token>

namespace crosshatch {

/// Finds what a test creates on the CPU and then mixes with what is on its device, in the order in
/// which the test reaches them. What is on the CPU on purpose is left out: a reference that is only
/// compared, what says "cpu", and what is moved or given to NumPy.
using PlacelessTensorFinder =
    std::function<std::vector<PlacelessTensor>(const GeneratedTest&, const std::stop_token&)>;

} // namespace crosshatch
