#pragma once

#include "models/domain/source_file.h"
#include "models/domain/source_tree.h"
#include "models/triage/failures/frames.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace crosshatch {

struct FrameSource {
    enum class Fit : std::uint8_t {
        /// The line holds the code that the traceback quotes, or it quotes none.
        Same,
        /// That code is on another line, and the location is the nearest such.
        Moved,
        Different,
    };

    Location location;
    Fit fit = Fit::Same;
};

/// Finds the files that were named on another machine, from another folder.
class FrameSources {
public:
    explicit FrameSources(SourceTrees trees);

    bool hasFile(std::string_view path) const { return !candidatesFor(path).empty(); }
    /// Nothing if the sources have no such file, or several of which none fits better.
    std::optional<FrameSource> find(const TracebackFrame& frame) const;

private:
    struct Entry {
        std::size_t tree = 0;
        std::string path;
    };

    std::vector<const Entry*> candidatesFor(std::string_view path) const;

    SourceTrees m_trees;
    /// By the last part of the path.
    std::map<std::string, std::vector<Entry>, std::less<>> m_files;
};

} // namespace crosshatch
