#pragma once

// What tells one project's repository from another's.

#include "importers/history/repository.h"

#include <set>
#include <stop_token>

namespace crosshatch {

/// The top folder of the checkout that holds the path. Empty if there is none.
std::filesystem::path checkoutAround(const std::filesystem::path& path);

/// Absolute, and the same for all worktrees of a repository.
std::filesystem::path gitFolderOf(const Repository& repository);

/// "host/owner/name" of the remote origin and then of upstream, in lower case and with no
/// credentials. A remote that is a local path has none.
std::vector<std::string> remoteAddressesOf(const Repository& repository);

/// The repository on this machine that it was cloned from. Empty if there is none.
std::filesystem::path localOriginOf(const Repository& repository);

bool isShallow(const Repository& repository);

/// `id` is in hexadecimal, and may be abbreviated.
bool hasCommit(const Repository& repository, const std::string& id);

/// HEAD and its first parents, as far back as this clone has them.
std::vector<std::string> firstParentsOf(const Repository& repository, const std::stop_token& stop);

/// Of the files in the index, without their folders.
std::set<std::string, std::less<>> trackedFileNames(const Repository& repository);

} // namespace crosshatch
