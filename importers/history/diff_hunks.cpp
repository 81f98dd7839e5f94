#include "importers/history/diff_hunks.h"

#include "importers/history/git_handles.h"
#include "models/domain/error.h"

#include <algorithm>

namespace crosshatch {

std::string hunksBetween(std::string_view before, std::string_view after)
{
    git_buf buffer{};
    const std::unique_ptr<git_buf, git::Deleter<git_buf_dispose>> owner(&buffer);
    if (git_patch_to_buf(&buffer, git::patchBetween(before, after, 3).get()) != 0)
        throw Error("the diff cannot be made: " + git::lastError());
    const std::string_view patch(buffer.ptr, buffer.size);
    return std::string(patch.substr(std::min(patch.find("@@"), patch.size())));
}

std::string blobIdOf(std::string_view bytes)
{
    git::initialize();
    git_oid id{};
    git_odb_hash(&id, bytes.data(), bytes.size(), GIT_OBJECT_BLOB);
    return git::hex(id);
}

} // namespace crosshatch
