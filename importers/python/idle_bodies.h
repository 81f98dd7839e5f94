#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace crosshatch::python {

/// From the first token of a function's body to the end of its last.
struct ByteRange {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
};

/// The function bodies that say nothing of skips. They are most of a test file, and finding them
/// takes far less than parsing them. None if brackets or quotes do not close.
std::vector<ByteRange> idleBodies(std::string_view source);

/// Then which bodies are idle depends on the whole file.
bool renamesSkipException(std::string_view source);

} // namespace crosshatch::python
