#pragma once

#include "importers/results/reports/reading.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/error.h"
#include "models/domain/registry.h"

#include <memory>

namespace crosshatch {

enum class Recognition : std::uint8_t {
    No,
    /// Named like such a report, but empty or cut off before it shows what it is.
    Broken,
    Yes,
};

/// A kind of text file. A dialect lists its own, and read_report.cpp those of any suite.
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

class DriverLog;
struct ColumnFacts;
struct RunnerLogs;

/// The files that only one suite writes.
struct ResultFormats {
    /// Tried in this order, before those of any suite.
    Registered<ReportFormat> formats;
    /// Makes the reader for the lines of the script that starts the suite's runners.
    std::unique_ptr<DriverLog> (*driverLog)(RunnerLogs& logs) = nullptr;
    /// Tells what a column cannot show because this report decides some of its cells.
    void (*addCaveats)(const ReportInfo& report, std::string_view column,
                       ColumnFacts& facts) = nullptr;
};

} // namespace crosshatch
