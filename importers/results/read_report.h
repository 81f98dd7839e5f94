#pragma once

#include "importers/results/byte_source.h"
#include "models/domain/report.h"

#include <optional>

namespace crosshatch {

struct ReadResult {
    /// Nothing for an unrelated file.
    std::optional<Report> report;
    std::vector<std::string> warnings;
    /// Why nothing could be read of what should be a report. `report` is then empty and damaged.
    std::string failure;
};

/// Recognises a file by its content and reads it. `path` is what the report is known by.
ReadResult readReport(const std::string& path, ByteSource& source);

/// Stands in for a report that is there but cannot be read, so that its tests do not vanish.
ReadResult unreadableReport(const std::string& path, std::string failure);

/// "JUnit XML", for messages.
std::string knownFormats();

} // namespace crosshatch
