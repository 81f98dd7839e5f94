#pragma once

#include "importers/results/reading.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/error.h"

namespace crosshatch {

enum class Recognition : std::uint8_t {
    No,
    /// Named like such a report, but empty or cut off before it shows what it is.
    Broken,
    Yes,
};

/// A kind of text file. read_report.cpp lists them.
struct ReportFormat {
    std::string_view name;
    /// `fileName` is in lower case.
    Recognition (*recognise)(std::string_view fileName, std::string_view head);
    /// Keeps what it can of a damaged file and warns. Throws Error past a limit. It adds nothing
    /// if the file turns out to be unrelated.
    void (*read)(TextStream& stream, Reading& reading);
    /// Colour codes and stray bytes are normal in it, and deserve no warning.
    bool isTerminalOutput = false;
};

} // namespace crosshatch
