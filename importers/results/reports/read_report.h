#pragma once

#include "importers/results/reports/reading.h"
#include "importers/results/text/byte_source.h"

namespace crosshatch {

/// How a file that `export` wrote starts. The version follows in decimal digits, then a line feed.
inline constexpr std::string_view exportMagic = "\x89"
                                                "Crosshatch export\n";

/// Recognises a file that is no archive by its content, and reads it. `path` is what its reports
/// are known by. A fault becomes the reading's `failure`: one bad file does not cost a bundle.
Reading readReport(const std::string& path, PeekedSource& source);

Reading unreadableReport(const std::string& path, std::string failure);

/// For messages.
std::string knownFormats();

} // namespace crosshatch
