#pragma once

#include "importers/history/repository.h"

namespace crosshatch {

/// The commits that `head` has and `base` lacks, newest first. In a shallow clone, those of them
/// that it holds.
std::vector<std::string> commitsBetween(const Repository& repository, const std::string& base,
                                        const std::string& head, const std::stop_token& stop = {});

std::unique_ptr<CommitHistory> commitHistoryOf(Repository repository);

} // namespace crosshatch
