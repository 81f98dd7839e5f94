#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>

namespace crosshatch {

/// FNV-1a, with a zero byte after each part. Stores hold it, so it is no library's, whose next
/// version could change it.
constexpr std::uint64_t lastingHash(std::initializer_list<std::string_view> parts)
{
    constexpr std::uint64_t prime = 0x100000001B3;
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const std::string_view part : parts) {
        for (const unsigned char byte : part)
            hash = (hash ^ byte) * prime;
        hash *= prime;
    }
    return hash;
}

} // namespace crosshatch
