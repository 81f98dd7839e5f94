#pragma once

#include <cstdint>
#include <string>

namespace crosshatch {

struct MailAuthor {
    std::string name;
    std::string address;
    /// Seconds since 1970.
    std::int64_t time = 0;
};

/// As `git format-patch` writes it. The first line of the message is its subject.
std::string mailOf(const MailAuthor& author, std::string_view message, std::string_view diff);

/// Prose as lines of at most 72 columns, none of which `git am` takes for the start of a patch or
/// for a header. Later lines start with `hanging`.
std::string wrappedForCommit(std::string_view text, std::string_view hanging = {});

} // namespace crosshatch
