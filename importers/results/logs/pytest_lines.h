#pragma once

// The single lines of pytest's output. pytest_log.h puts them together.

#include "models/domain/outcome.h"

#include <string>

namespace crosshatch {

/// A word such as PASSED, with what follows it.
struct StatusWord {
    enum class Kind : std::uint8_t { Result, Rerun, Subtest };

    Kind kind = Kind::Result;
    /// Absent for a subtest that did not fail.
    Outcome outcome = Outcome::Absent;
    std::uint32_t milliseconds = 0;
    /// After the word and its time.
    std::string_view rest;
};

/// The one that the text starts with.
std::optional<StatusWord> leadingStatus(std::string_view text);

/// The status of a running test: at the start of the text, or after the test's own output where a
/// time or a percentage vouches for it.
std::optional<StatusWord> progressStatus(std::string_view text);

/// Takes "[ 12%]" or "[ 3/20]" off the end, and says whether it was there.
bool dropProgress(std::string_view& text);

/// "FAILURES" for "==== FAILURES ====", with `rule` as the '='. Empty for any other line.
std::string_view bannerTitle(std::string_view line, char rule);

/// Whether a banner's title is the last line of a session, as "1 failed, 2 passed in 3.00s" is.
bool isTally(std::string_view title);
/// The number before a word of a tally.
std::size_t countInTally(std::string_view title, std::string_view word);

} // namespace crosshatch
