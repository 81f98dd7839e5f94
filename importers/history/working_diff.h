#pragma once

#include "importers/history/git_handles.h"
#include "importers/history/repository.h"

namespace crosshatch {

/// What `git diff TREE` compares. A file that a sparse checkout leaves out counts as the index has
/// it. Null if that fails; git::lastError() says why.
git::Diff diffToWorkingTree(const Repository& repository, git_tree* tree, git_diff_options options);

} // namespace crosshatch
