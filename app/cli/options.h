#pragma once

#include "app/cli/table.h"
#include "app/workspace/import_runs.h"
#include "app/workspace/sources.h"

namespace crosshatch {

/// All that a command line can say. Each command reads its own part.
struct Options {
    /// Empty for the default one.
    std::filesystem::path store;
    ImportRequest import;
    std::string base;
    std::string run;
    std::vector<std::string> devices;
    std::string filter;
    Format format = Format::Table;
    std::vector<std::string> failOn;
    SourceOptions sources;
    std::string action;
    std::string style;
    std::string reason;
    std::filesystem::path output;
};

} // namespace crosshatch
