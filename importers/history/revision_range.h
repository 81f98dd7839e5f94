#pragma once

#include "importers/history/repository.h"
#include "models/domain/file_rename.h"

namespace crosshatch {

/// The commits that `head` has and `base` lacks, newest first. In a shallow clone, those of them
/// that it holds.
std::vector<std::string> commitsBetween(const Repository& repository, const std::string& base,
                                        const std::string& head, const std::stop_token& stop = {});

std::unique_ptr<CommitHistory> commitHistoryOf(Repository repository);

/// The Python files that git takes for renamed. An empty `head` stands for the working tree.
std::vector<FileRename> renamesBetween(const Repository& repository, const std::string& base,
                                       const std::string& head);

} // namespace crosshatch
