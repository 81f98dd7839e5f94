#pragma once

#include "app/usecases/sources/sources.h"
#include "models/domain/named_revision.h"

#include <filesystem>
#include <stop_token>
#include <string>
#include <vector>

namespace crosshatch {

std::vector<NamedRevision> revisionsIn(const std::filesystem::path& repository,
                                       const std::stop_token& stop);

/// A commit that a run without one has probably tested.
struct CommitOffer {
    std::string run;
    std::string revision;
};

/// For each run of the matrix that has no commit: the tag that it is named after, else the one
/// commit of the repository that its name or its reports hold.
std::vector<CommitOffer> offerCommits(const std::filesystem::path& repository,
                                      const Matrix& matrix);

/// Why the sources are probably not those that the head ran; empty if nothing says so. It goes by
/// the tests' files, and by the lines of the tests that some tracebacks quote.
std::string doubtAboutSources(const std::filesystem::path& storeFile, const Matrix& matrix,
                              const Sources& sources, const std::stop_token& stop);

} // namespace crosshatch
