#pragma once

#include <string_view>

namespace crosshatch {

// Operators are spelled as in test names: "nn_functional_relu", "div_floor_rounding".

/// "relu" for "_refs_nn_functional_relu".
std::string_view withoutNamespaces(std::string_view name);
bool isKnownOperator(std::string_view name);

} // namespace crosshatch
