#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace crosshatch {

/// Each target defines it. Any exception that leaves it is a finding.
void fuzz(std::string_view input);

inline void require(bool holds, const char* claim)
{
    if (!holds) {
        std::fprintf(stderr, "does not hold: %s\n", claim);
        std::abort();
    }
}

} // namespace crosshatch

extern "C" [[gnu::used]] inline int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                                           std::size_t size)
{
    crosshatch::fuzz({reinterpret_cast<const char*>(data), size});
    return 0;
}
