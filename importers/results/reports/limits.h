#pragma once

#include <cstddef>
#include <cstdint>

namespace crosshatch {

// docs/formats.md lists these for users.

/// Of a file, suite, class or test name.
inline constexpr std::size_t longestName = 16 * 1024;
inline constexpr std::size_t longestMessage = 2 * 1024;
inline constexpr std::size_t longestTraceback = 64 * 1024;
/// Of suites, and of the elements in a testcase.
inline constexpr std::size_t deepestXml = 100;
/// One testcase, JSON record or CSV row, after its long texts have lost their middles.
inline constexpr std::size_t largestRecord = 32 * 1024 * 1024;
/// Of what the recorder says of one test, or of its machine.
inline constexpr std::size_t mostRecordedCauses = 8;
inline constexpr std::size_t mostRecordedPlaces = 12;
inline constexpr std::size_t mostRecordedItems = 100;
inline constexpr std::size_t longestRecordedWord = 256;
inline constexpr std::size_t largestExport = 2048ULL * 1024 * 1024;

struct ArchiveLimits {
    /// A .tar.gz is two layers.
    std::size_t layers = 12;
    /// A file may unpack to `freeBytes`, and `ratio` times its own size on top.
    std::uintmax_t ratio = 200;
    std::uintmax_t freeBytes = 512 * 1024 * 1024;
    std::size_t entries = 1'000'000;
    std::size_t pathBytes = 4096;
};

} // namespace crosshatch
