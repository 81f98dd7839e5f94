#pragma once

#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

/// Files by relative path: a folder, a git revision, or either with edits laid over it.
class SourceTree {
public:
    virtual ~SourceTree() = default;

    /// Nothing if there is no such file. Throws Error if there is one that cannot be read.
    virtual std::optional<std::string> read(const std::string& path) const = 0;
    virtual std::vector<std::string> pythonFiles() const = 0;
};

} // namespace crosshatch
