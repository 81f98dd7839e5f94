#pragma once

#include "models/domain/source_file.h"
#include "models/trial/applied_diff.h"

#include <span>
#include <stop_token>
#include <utility>

namespace crosshatch {

/// What a diff changes in one version of a file, beside its skip sites.
struct ChangedCode {
    /// The first and last line of each test whose own code changes.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> tests;
    /// Code outside the tests changes, which any user of the file may run.
    bool isShared = false;
    /// One of those lines, or of those in tests, speaks of a skip or an expected failure.
    bool speaksOfSkips = false;

    bool touches(const Location& test) const;
};

/// `lines` are those of the file at `path` in the first tree.
ChangedCode changedCodeIn(const SourceTrees& trees, const std::string& path,
                          std::span<const std::uint32_t> lines, const std::stop_token& stop);

} // namespace crosshatch
