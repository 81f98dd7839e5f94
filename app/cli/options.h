#pragma once

#include "app/usecases/sources/sources.h"
#include "models/documents/table.h"

namespace crosshatch {

/// The arguments that several commands share.
struct Options {
    /// Empty for the default one.
    std::filesystem::path store;
    std::string base;
    std::string run;
    std::vector<std::string> devices;
    std::string filter;
    Format format = Format::Table;
    std::vector<std::string> failOn;
    bool allowsUnread = false;
    SourceOptions sources;
    std::filesystem::path output;

    bool writesToFile() const { return !output.empty() && output != "-"; }
};

} // namespace crosshatch
