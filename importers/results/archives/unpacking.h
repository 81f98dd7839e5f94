#pragma once

#include "importers/results/reports/limits.h"
#include "importers/results/reports/reading.h"
#include "importers/results/text/byte_source.h"

#include <limits>

namespace crosshatch {

using ReadingSink = std::function<void(Reading)>;

/// Which entries of the outermost archive to read, by their positions.
struct EntryRange {
    std::size_t begin = 0;
    std::size_t end = std::numeric_limits<std::size_t>::max();
};

struct UnpackOptions {
    /// The same bytes as the source, if they lie in a file.
    FileSource* seekable = nullptr;
    EntryRange entries;
    ArchiveLimits limits;
    /// Called often, also where few bytes unpack to many. It may throw to stop the work.
    std::function<void()> heartbeat;
};

/// Reads a file, or each file inside it, at any depth. An archive stands in the paths of its
/// reports as a folder would. Faults become readings with a `failure`, and nothing comes from bytes
/// whose checksum is wrong.
void readPacked(const std::string& label, ByteSource& source, const UnpackOptions& options,
                const ReadingSink& sink);

/// Marks the reports that came from a damaged archive as partial: the tests that they lack may
/// have been in the files that it lost.
void markSurvivorsOfDamage(std::span<ReportInfo> reports);

/// Git's own files, and the resource forks that macOS packs beside each real file.
bool isHousekeeping(std::string_view name);

/// "results" for "results.tar.gz".
std::string_view withoutArchiveSuffix(std::string_view name);

} // namespace crosshatch
