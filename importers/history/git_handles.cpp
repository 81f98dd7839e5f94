#include "importers/history/git_handles.h"

#include <array>

namespace crosshatch::git {

void initialize()
{
    [[maybe_unused]] static const int once = [] {
        git_libgit2_init();
        // Neither changes how objects are read, yet libgit2 1.5 refuses repositories that use them.
        std::array<const char*, 2> extensions{"worktreeconfig", "partialclone"};
        return git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions.data(), extensions.size());
    }();
}

std::string lastError()
{
    const git_error* error = git_error_last();
    return error && error->message ? error->message : "unknown git error";
}

std::string hex(const git_oid& id)
{
    return git_oid_tostr_s(&id);
}

git_oid parseId(const std::string& hex)
{
    git_oid id{};
    git_oid_fromstr(&id, hex.c_str());
    return id;
}

} // namespace crosshatch::git
