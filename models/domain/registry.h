#pragma once

#include <array>
#include <functional>
#include <span>

namespace crosshatch {

template <typename Type>
using Registered = std::span<const std::reference_wrapper<const Type>>;

} // namespace crosshatch

/// Declares constants that other files define as `extern const Type name{…}`, and makes the array
/// `list` of them. So a format, a mechanism or a style needs no header, and is named only once.
#define CROSSHATCH_REGISTER(Type, list, ...)                                                       \
    extern const Type __VA_ARGS__;                                                                 \
    constexpr auto list = std::to_array<std::reference_wrapper<const Type>>({__VA_ARGS__})
