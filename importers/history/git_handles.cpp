#include "importers/history/git_handles.h"

#include "models/domain/error.h"

#include <array>

namespace crosshatch::git {

void initialize()
{
    [[maybe_unused]] static const int once = [] {
        git_libgit2_init();
        // A walk through history reads the same large folders again and again.
        git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, std::size_t{1} << 20);
        git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, std::ptrdiff_t{48} << 20);
        // Git does not hash what it reads either; zlib's checksums still show damage.
        git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
        // Repository checks the owner by git's rule; libgit2 1.5 knows no `*` and no environment.
        git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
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

git_diff_options diffOptions()
{
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    return options;
}

Patch patchBetween(std::string_view before, std::string_view after, std::uint32_t context,
                   bool ignoresEndings)
{
    initialize();
    auto options = diffOptions();
    options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
    if (ignoresEndings)
        options.flags |= GIT_DIFF_IGNORE_WHITESPACE_EOL;
    options.context_lines = context;
    auto patch = make<Patch>(git_patch_from_buffers, before.data(), before.size(), nullptr,
                             after.data(), after.size(), nullptr, &options);
    if (!patch)
        throw Error("two versions of a file cannot be compared: " + lastError());
    return patch;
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
