#include "importers/history/diff_hunks.h"

#include "importers/history/git_handles.h"
#include "models/domain/error.h"

namespace crosshatch {

std::string hunksBetween(std::string_view before, std::string_view after)
{
    git::initialize();
    git_diff_options options;
    git_diff_options_init(&options, GIT_DIFF_OPTIONS_VERSION);
    options.flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC;
    const auto patch =
        git::make<git::Patch>(git_patch_from_buffers, before.data(), before.size(), nullptr,
                              after.data(), after.size(), nullptr, &options);
    if (!patch)
        throw Error("the diff cannot be made: " + git::lastError());

    std::string hunks;
    for (std::size_t at = 0; at < git_patch_num_hunks(patch.get()); ++at) {
        const git_diff_hunk* hunk = nullptr;
        std::size_t lineCount = 0;
        git_patch_get_hunk(&hunk, &lineCount, patch.get(), at);
        hunks.append(hunk->header, hunk->header_len);
        for (std::size_t number = 0; number < lineCount; ++number) {
            const git_diff_line* line = nullptr;
            git_patch_get_line_in_hunk(&line, patch.get(), at, number);
            // The other kinds of line are whole notes that a line break is missing.
            if (line->origin == ' ' || line->origin == '+' || line->origin == '-')
                hunks += line->origin;
            hunks.append(line->content, line->content_len);
        }
    }
    return hunks;
}

std::string blobIdOf(std::string_view bytes)
{
    git::initialize();
    git_oid id{};
    git_odb_hash(&id, bytes.data(), bytes.size(), GIT_OBJECT_BLOB);
    return git::hex(id);
}

} // namespace crosshatch
