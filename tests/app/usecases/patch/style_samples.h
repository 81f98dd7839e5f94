#pragma once

#include "app/usecases/patch/preview.h"
#include "tests/support/reports.h"

#include <random>

namespace crosshatch {

/// A small project that uses one style, with a test that fails and a neighbour that passes.
struct StyleSample {
    std::string style;
    std::string column;
    std::string failing;
    std::string passing;
    /// In them, `"` stands for the file's quote, four spaces for its indentation, and `@ITEMS(a|b)`
    /// for some of those items, one a line.
    std::map<std::string, std::string> files;
    /// What the patch with the reason "why" writes, and where.
    std::string path;
    std::string entry;
    PatchAction action = PatchAction::Skip;
    /// The project's own habits do not lead to it.
    bool needsNaming = false;
};

std::vector<StyleSample> styleSamples();

/// With double quotes, four spaces, and every item with its comma.
std::string plainLayout(const std::string& sample);
/// With other quotes, indentation, comments, commas, line endings and encoding marks.
std::string randomLayout(const std::string& path, const std::string& sample, std::mt19937& random);

} // namespace crosshatch
