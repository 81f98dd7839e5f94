#pragma once

#include <git2.h>

#include <cstdint>
#include <memory>
#include <string>

namespace crosshatch::git {

template <auto Free>
struct Deleter {
    template <typename Object>
    void operator()(Object* object) const
    {
        Free(object);
    }
};

using Blob = std::unique_ptr<git_blob, Deleter<git_blob_free>>;
using Commit = std::unique_ptr<git_commit, Deleter<git_commit_free>>;
using Config = std::unique_ptr<git_config, Deleter<git_config_free>>;
using ConfigIterator = std::unique_ptr<git_config_iterator, Deleter<git_config_iterator_free>>;
using Diff = std::unique_ptr<git_diff, Deleter<git_diff_free>>;
using Index = std::unique_ptr<git_index, Deleter<git_index_free>>;
using Object = std::unique_ptr<git_object, Deleter<git_object_free>>;
using Patch = std::unique_ptr<git_patch, Deleter<git_patch_free>>;
using Repository = std::unique_ptr<git_repository, Deleter<git_repository_free>>;
using Signature = std::unique_ptr<git_signature, Deleter<git_signature_free>>;
using Tree = std::unique_ptr<git_tree, Deleter<git_tree_free>>;
using TreeEntry = std::unique_ptr<git_tree_entry, Deleter<git_tree_entry_free>>;

/// Calls a libgit2 function that makes an object. Null if it fails; lastError() says why.
template <typename Handle, typename Make, typename... Arguments>
Handle make(Make function, Arguments... arguments)
{
    typename Handle::pointer object = nullptr;
    return Handle(function(&object, arguments...) == 0 ? object : nullptr);
}

/// Sets libgit2 up, the first time that it is called.
void initialize();
std::string lastError();

git_diff_options diffOptions();

/// The line diff that git would make. It points into the texts. Throws Error.
Patch patchBetween(std::string_view before, std::string_view after, std::uint32_t context,
                   bool ignoresEndings = false);
std::string hex(const git_oid& id);
git_oid parseId(const std::string& hex);

} // namespace crosshatch::git
