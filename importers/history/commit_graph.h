#pragma once

#include "importers/history/repository.h"

#include <stop_token>

namespace crosshatch {

/// Passes over the commits that leave a file alone. Files of one folder share that work.
class CommitGraph {
public:
    explicit CommitGraph(Repository repository);
    ~CommitGraph();

    /// The oldest commit from which the file came down to `commit` unchanged, as far as this clone
    /// shows.
    std::string lastChange(const std::string& commit, const std::string& path,
                           const std::stop_token& stop);

private:
    class Walker;
    std::unique_ptr<Walker> m_walker;
};

} // namespace crosshatch
