#pragma once

#include "app/usecases/sources/sources.h"

namespace crosshatch {

class Repository;

/// Where the code of two runs is.
struct ChangeSources {
    SourceOptions head;
    /// If empty: the base run's commit.
    std::string baseRevision;

    const std::string& baseRevisionOf(const RunInfo& base) const
    {
        return baseRevision.empty() ? base.commit : baseRevision;
    }
    /// The commit that `baseRevision` names. Throws Error if there is none.
    std::string givenBaseIn(const Repository& repository) const;
    /// The head's commit, or empty for the working tree. Throws Error if there is none.
    std::string headIn(const Repository& repository, const RunInfo& run) const;
};

struct LoadedMatrix {
    MatrixPtr matrix;
    std::vector<Diagnostic> warnings;
};

/// `head` compared with `base`, or alone if `base` is empty. Given a repository, the tests of a
/// file that git takes for renamed are paired with their old selves.
LoadedMatrix loadComparison(const std::filesystem::path& storeFile, const std::string& base,
                            const std::string& head, const ChangeSources& sources,
                            const std::stop_token& stop = {});

} // namespace crosshatch
