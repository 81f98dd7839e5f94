#include "importers/history/repository.h"

#include "importers/history/git_handles.h"
#include "importers/history/links.h"
#include "importers/history/repository_owner.h"
#include "importers/history/working_diff.h"
#include "models/domain/paths.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr int maximumLinks = 8;

template <typename Handle, typename Lookup>
Handle objectOf(git_repository* repository, Lookup lookup, const git_oid& id)
{
    auto object = git::make<Handle>(lookup, repository, &id);
    if (!object) {
        throw MissingObject(git_repository_path(repository),
                            "object " + git::hex(id) + " cannot be read: " + git::lastError());
    }
    return object;
}

git::Commit commitOf(git_repository* repository, const std::string& commit)
{
    return objectOf<git::Commit>(repository, git_commit_lookup, git::parseId(commit));
}

git::Tree treeOf(git_repository* repository, const std::string& commit)
{
    return objectOf<git::Tree>(repository, git_tree_lookup,
                               *git_commit_tree_id(commitOf(repository, commit).get()));
}

void listFiles(git_repository* repository, const git_tree* tree, const std::string& prefix,
               std::vector<std::string>& files)
{
    for (std::size_t at = 0; at < git_tree_entrycount(tree); ++at) {
        const git_tree_entry* entry = git_tree_entry_byindex(tree, at);
        const std::string path = prefix + git_tree_entry_name(entry);
        if (git_tree_entry_type(entry) == GIT_OBJECT_TREE) {
            const auto folder =
                objectOf<git::Tree>(repository, git_tree_lookup, *git_tree_entry_id(entry));
            listFiles(repository, folder.get(), path + "/", files);
        } else if (git_tree_entry_type(entry) == GIT_OBJECT_BLOB) {
            files.push_back(path);
        }
    }
}

git::Diff diffBetween(const Repository& repository, const std::string& before,
                      const std::string& after, const git_diff_options& options)
{
    git_repository* handle = repository.handle();
    const auto tree = treeOf(handle, before);
    return after.empty() ? diffToWorkingTree(repository, tree.get(), options)
                         : git::make<git::Diff>(git_diff_tree_to_tree, handle, tree.get(),
                                                treeOf(handle, after).get(), &options);
}

/// As git reads it, by the longest `url.<base>.insteadOf` that it starts with.
std::string rewrittenUrl(git_config* config, std::string_view url)
{
    std::string rewritten(url);
    std::size_t longest = 0;
    const auto rules = git::make<git::ConfigIterator>(git_config_iterator_glob_new, config,
                                                      R"(^url\..*\.insteadof$)");
    for (git_config_entry* rule = nullptr; rules && git_config_next(&rule, rules.get()) == 0;) {
        const std::string_view alias = rule->value ? rule->value : "";
        if (alias.size() <= longest || !url.starts_with(alias))
            continue;
        longest = alias.size();
        const auto base = beforeLast(rule->name, '.').substr(std::string_view("url.").size());
        rewritten = std::string(base).append(url.substr(longest));
    }
    return rewritten;
}

} // namespace

Repository::Repository(const std::filesystem::path& folder) : m_folder(folder.string())
{
    git::initialize();
    requireFolder(folder);
    // No search upwards: a stray folder inside some checkout would pass for that checkout.
    git_repository* handle = nullptr;
    const int status =
        git_repository_open_ext(&handle, m_folder.c_str(), GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr);
    if (status == GIT_ENOTFOUND)
        throw Error(m_folder, "not a git repository; name the top folder of a checkout");
    if (status != 0)
        throw Error(m_folder, "cannot be opened as a git repository: " + git::lastError());
    m_handle.reset(handle, git_repository_free);
    requireTrustedOwner(folder, git_repository_path(handle));
    // Not git_remote_lookup(), which in libgit2 1.5 leaks memory for each entry of the settings.
    const auto config = git::make<git::Config>(git_repository_config_snapshot, handle);
    // In a fork, the numbers in commit messages are those of the upstream project.
    for (const char* key : {"remote.origin.url", "remote.upstream.url"}) {
        const char* url = nullptr;
        if (!config || git_config_get_string(&url, config.get(), key) != 0)
            continue;
        // An address that names a host is the project's own, and its rewriting that of a mirror.
        auto page = projectPageOf(url);
        if (page.empty())
            page = projectPageOf(rewrittenUrl(config.get(), url));
        if (!page.empty())
            m_projectPage = std::move(page);
    }
}

std::filesystem::path Repository::workingTree() const
{
    const char* folder = git_repository_workdir(m_handle.get());
    return folder ? folder : "";
}

std::optional<std::string> Repository::head() const
{
    if (git_repository_head_unborn(m_handle.get()) == 1)
        return std::nullopt;
    return resolve("HEAD");
}

std::string Repository::resolve(const std::string& revision) const
{
    const auto named =
        git::make<git::Object>(git_revparse_single, m_handle.get(), revision.c_str());
    const auto commit =
        named ? git::make<git::Object>(git_object_peel, named.get(), GIT_OBJECT_COMMIT) : nullptr;
    if (!commit)
        throw Error(m_folder,
                    "has no commit \"" + revision + "\"; fetch it, or give another with --rev");
    return git::hex(*git_object_id(commit.get()));
}

CommitInfo Repository::describe(const std::string& commit) const
{
    const auto object = commitOf(m_handle.get(), commit);
    const git_signature* author = git_commit_author(object.get());
    const char* summary = git_commit_summary(object.get());
    return {commit,
            author->name,
            summary ? summary : "",
            author->when.time,
            author->when.offset,
            m_projectPage.empty() ? "" : m_projectPage + "/commit/" + commit,
            linksOfCommit(git_commit_message(object.get()), m_projectPage)};
}

std::vector<std::string> Repository::parentsOf(const std::string& commit) const
{
    // Not git_commit_parent_id(): from libgit2 1.7 it hides the parents at a shallow boundary.
    const auto object = commitOf(m_handle.get(), commit);
    std::vector<std::string> parents;
    for (const auto line : split(git_commit_raw_header(object.get()), "\n")) {
        if (line.starts_with("parent "))
            parents.emplace_back(afterLast(line, ' '));
    }
    return parents;
}

Repository::StoredFile Repository::fileAt(const std::string& commit, const std::string& path) const
{
    const auto tree = treeOf(m_handle.get(), commit);
    std::filesystem::path target = path;
    for (int links = 0; links < maximumLinks; ++links) {
        const auto entry =
            git::make<git::TreeEntry>(git_tree_entry_bypath, tree.get(), target.c_str());
        if (const git_error* error = git_error_last();
            !entry && error && error->klass != GIT_ERROR_TREE)
            throw MissingObject(m_folder, path + " cannot be read: " + git::lastError());
        if (!entry || git_tree_entry_type(entry.get()) != GIT_OBJECT_BLOB)
            break;
        auto blob = git::hex(*git_tree_entry_id(entry.get()));
        if (git_tree_entry_filemode(entry.get()) != GIT_FILEMODE_LINK)
            return {target.string(), blob};
        target = (target.parent_path() / readBlob(blob)).lexically_normal();
    }
    return {path, ""};
}

std::string Repository::readBlob(const std::string& blob) const
{
    const auto object = objectOf<git::Blob>(m_handle.get(), git_blob_lookup, git::parseId(blob));
    return {static_cast<const char*>(git_blob_rawcontent(object.get())),
            static_cast<std::size_t>(git_blob_rawsize(object.get()))};
}

std::vector<std::string> Repository::files(const std::string& commit) const
{
    std::vector<std::string> files;
    listFiles(m_handle.get(), treeOf(m_handle.get(), commit).get(), "", files);
    std::ranges::sort(files);
    return files;
}

std::vector<ChangedFile> Repository::changes(const std::string& before, const std::string& after,
                                             std::string_view ending) const
{
    const auto diff = diffBetween(*this, before, after, git::diffOptions());
    if (!diff)
        throw MissingObject(m_folder, "cannot list changed files: " + git::lastError());
    const auto idOf = [](const git_oid& id) { return git_oid_is_zero(&id) ? "" : git::hex(id); };
    std::vector<ChangedFile> changes;
    for (std::size_t at = 0; at < git_diff_num_deltas(diff.get()); ++at) {
        const git_diff_delta& delta = *git_diff_get_delta(diff.get(), at);
        if (std::string_view(delta.new_file.path).ends_with(ending))
            changes.push_back({delta.new_file.path, idOf(delta.old_file.id),
                               after.empty() ? "" : idOf(delta.new_file.id)});
    }
    return changes;
}

std::vector<FileRename> renamesBetween(const Repository& repository, const std::string& base,
                                       const std::string& head)
{
    std::string pattern = "*.py";
    char* patterns = pattern.data();
    auto options = git::diffOptions();
    options.pathspec = {&patterns, 1};
    options.flags |= GIT_DIFF_INCLUDE_UNTRACKED | GIT_DIFF_RECURSE_UNTRACKED_DIRS;
    const auto diff = diffBetween(repository, base, head, options);
    git_diff_find_options similar{};
    git_diff_find_options_init(&similar, GIT_DIFF_FIND_OPTIONS_VERSION);
    similar.flags = GIT_DIFF_FIND_RENAMES | GIT_DIFF_FIND_FOR_UNTRACKED;
    if (!diff || git_diff_find_similar(diff.get(), &similar) != 0)
        throw MissingObject(git_repository_path(repository.handle()),
                            "cannot look for renamed files: " + git::lastError());

    std::vector<FileRename> renames;
    for (std::size_t at = 0; at < git_diff_num_deltas(diff.get()); ++at) {
        if (const git_diff_delta& delta = *git_diff_get_delta(diff.get(), at);
            delta.status == GIT_DELTA_RENAMED)
            renames.push_back({delta.old_file.path, delta.new_file.path});
    }
    return renames;
}

} // namespace crosshatch
