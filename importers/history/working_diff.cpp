#include "importers/history/working_diff.h"

#include "importers/history/git_index.h"

#include <git2/sys/repository.h>

#include <algorithm>

namespace crosshatch {
namespace {

git::Index indexInMemory(const TrackedFiles& files)
{
    auto index = git::make<git::Index>(git_index_new);
    for (const auto& [path, file] : files) {
        const git_index_entry entry{
            .mode = file.mode, .id = git::parseId(file.blob), .path = path.c_str()};
        if (!index || git_index_add(index.get(), &entry) != 0)
            throw Error(path, "cannot be compared: " + git::lastError());
    }
    return index;
}

} // namespace

git::Diff diffToWorkingTree(const Repository& repository, git_tree* tree, git_diff_options options)
{
    git_repository* handle = repository.handle();
    TrackedFiles files = trackedFilesOf(repository);
    if (std::ranges::none_of(files, [](const auto& file) { return file.second.isLeftOut; }))
        return git::make<git::Diff>(git_diff_tree_to_workdir_with_index, handle, tree, &options);

    // libgit2 takes a file that is left out for deleted, and cannot read a sparse index at all.
    const auto staged = indexInMemory(files);
    git_repository_set_index(handle, staged.get());
    std::erase_if(files, [&](const auto& file) {
        std::error_code unknown;
        return file.second.isLeftOut && !exists(repository.workingTree() / file.first, unknown);
    });
    options.flags |= GIT_DIFF_IGNORE_SUBMODULES;
    auto diff = git::make<git::Diff>(git_diff_tree_to_index, handle, tree, staged.get(), &options);
    const auto checkedOut = indexInMemory(files);
    const auto unstaged =
        git::make<git::Diff>(git_diff_index_to_workdir, handle, checkedOut.get(), &options);
    if (!diff || !unstaged || git_diff_merge(diff.get(), unstaged.get()) != 0)
        return nullptr;
    return diff;
}

} // namespace crosshatch
