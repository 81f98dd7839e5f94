#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

/// Files by relative path: a folder, a git revision, or either with edits laid over it. Any thread
/// may read one.
class SourceTree {
public:
    virtual ~SourceTree() = default;

    /// Nothing if there is no such file. Throws Error if there is one that cannot be read.
    virtual std::optional<std::string> read(const std::string& path) const = 0;
    /// Every file that may bear on tests, sorted.
    virtual std::vector<std::string> files() const { return {}; }
    virtual std::vector<std::string> pythonFiles() const
    {
        auto paths = files();
        std::erase_if(paths, [](const std::string& path) { return !path.ends_with(".py"); });
        return paths;
    }
    /// A hint that most files are about to be read more than once.
    virtual void expectRereading() const {}
};

/// The repository first, then the folders that only add to it.
using SourceTrees = std::vector<std::shared_ptr<const SourceTree>>;

} // namespace crosshatch
