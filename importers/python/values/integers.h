#pragma once

#include "importers/python/names.h"

#include <cstdint>
#include <optional>

namespace crosshatch {

/// The value of decimal integers and of their sums, differences, products and powers. Nothing for
/// any other expression, or past 64 bits.
std::optional<std::int64_t> integerOf(const python::Expr& expr);

} // namespace crosshatch
