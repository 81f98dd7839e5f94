#pragma once

#include <cstdint>
#include <type_traits>

namespace crosshatch {

/// Indexes of the TestCatalog, which all runs of a store share.
enum class TestId : std::uint32_t {};
enum class GroupId : std::uint32_t {};

/// Indexes of one run's RunTexts.
enum class NameFormId : std::uint32_t {};
enum class MessageId : std::uint32_t {};
enum class ReportId : std::uint32_t {};

/// An index of one report's tracebacks. Zero is the empty text.
enum class DetailId : std::uint32_t {};

enum class RunId : std::int64_t {};

template <typename Enum>
constexpr std::underlying_type_t<Enum> raw(Enum id)
{
    return static_cast<std::underlying_type_t<Enum>>(id);
}

/// Tests are stored, and held in memory, in chunks of this many consecutive ids.
inline constexpr std::uint32_t testsPerChunk = 4096;

} // namespace crosshatch
