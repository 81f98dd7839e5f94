#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

struct PathWord {
    /// In lower case.
    std::string text;
    /// What stood before it.
    char separator = '-';
};

/// What a report's path says, less what differs from one run or shard to the next: hashes, times,
/// long numbers, "shard-2" and extensions.
struct ReportName {
    /// The words of each folder, and last those of the file. A name with none is left out.
    std::vector<std::vector<PathWord>> parts;
    /// The words that tell of another try, such as "attempt2". They are not among the parts.
    std::string retryMark;
    /// Zero without a mark, and one for a mark with no number.
    std::uint32_t tryNumber = 0;
    /// The file has a name and a hash or a time, as when each process writes a report of its own.
    bool isStamped = false;

    explicit ReportName(std::string_view path);
};

} // namespace crosshatch
