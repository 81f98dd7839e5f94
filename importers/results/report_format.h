#pragma once

#include "importers/results/text_stream.h"
#include "models/domain/error.h"
#include "models/domain/report.h"

namespace crosshatch {

enum class Recognition : std::uint8_t {
    No,
    /// Named like such a report, but empty or cut off before it shows what it is.
    Broken,
    Yes,
};

/// A kind of result file. read_report.cpp lists them.
struct ReportFormat {
    std::string_view name;
    Recognition (*recognise)(std::string_view fileName, std::string_view head);
    /// Keeps what it can of a damaged file and warns. Throws Error past a limit.
    Report (*read)(TextStream& stream, std::vector<std::string>& warnings);
};

} // namespace crosshatch
