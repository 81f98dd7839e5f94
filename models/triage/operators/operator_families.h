#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace crosshatch {

/// Finds the operators in generated test names by the families that the names form.
class OperatorFamilies {
public:
    /// Takes the distinct names of one class, less their devices and dtypes. They must outlive it.
    void addClass(std::span<const std::string_view> names);
    /// For each name that was added, in order: a part of it, or empty if it does not tell.
    std::vector<std::string_view> finish();

private:
    /// What follows the stem of a large family, though it is no operator that we know.
    struct Stranger {
        std::size_t name = 0;
        std::string_view stem;
        std::string_view rest;
    };

    std::vector<std::string_view> m_operators;
    std::vector<Stranger> m_strangers;
};

} // namespace crosshatch
