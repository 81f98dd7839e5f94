#pragma once

#include <string_view>
#include <vector>

// Operators are spelled as in test names: "nn_functional_relu", "div_floor_rounding".

namespace crosshatch {

/// The operators that a suite generates tests for.
struct OperatorNames {
    /// What may stand before an operator in a test's name, and in a query.
    std::vector<std::string_view> namespaces;
    std::vector<std::string_view> queryPrefixes;
    /// The operators and their variants, less their namespaces, with a blank after each.
    std::string_view names;
};

/// "add" for "aten::add".
std::string_view withoutQueryPrefixes(std::string_view name);

bool isKnownOperator(std::string_view name);
/// With all its namespaces.
std::size_t longestOperatorSize();

} // namespace crosshatch
