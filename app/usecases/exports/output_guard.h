#pragma once

#include "app/usecases/sources/sources.h"

namespace crosshatch {

/// What the work that writes a file has open.
struct OutputContext {
    /// Empty for the default one.
    std::filesystem::path store;
    SourceOptions sources;
    /// An export may replace an earlier one, unless the store imported that.
    bool writesExport = false;
};

/// Throws Error if writing the file would destroy a store, a setting, test results or sources,
/// under whatever name. Any other file may be replaced, such as an earlier output.
void requireSafeOutput(const std::filesystem::path& file, const OutputContext& context);

} // namespace crosshatch
