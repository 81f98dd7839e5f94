#include "app/usecases/patch/delivery.h"

#include "importers/history/checkout_tree.h"
#include "importers/history/git_user.h"
#include "importers/history/repository.h"
#include "models/domain/clock.h"
#include "models/domain/text.h"
#include "models/files/deferred_signals.h"
#include "models/files/folder_lock.h"
#include "models/files/save_file.h"
#include "models/patch/diffs/mail.h"

#include <unistd.h>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

/// Replaces files by renaming, and puts them all back unless it is told to keep the changes.
class FileSwap {
public:
    FileSwap() = default;
    FileSwap(const FileSwap&) = delete;
    FileSwap& operator=(const FileSwap&) = delete;

    ~FileSwap()
    {
        std::error_code ignored;
        for (const auto& [path, hadFile, getsFile, isSwapped] : m_files) {
            if (isSwapped && !m_isKept && hadFile)
                fs::rename(beside(path, "old"), path, ignored);
            else if (isSwapped && !m_isKept)
                fs::remove(path, ignored);
            fs::remove(beside(path, "old"), ignored);
            fs::remove(beside(path, "new"), ignored);
        }
        for (auto folder = m_newFolders.rbegin(); !m_isKept && folder != m_newFolders.rend();
             ++folder)
            fs::remove(*folder, ignored);
    }

    /// Does all that may run out of space.
    void prepare(const fs::path& path, const RewrittenFile& change)
    {
        m_files.push_back({path, change.before.has_value(), change.after.has_value()});
        if (change.before)
            fs::copy_file(path, beside(path, "old"));
        if (!change.after)
            return;
        makeFolder(path.parent_path());
        saveFile(beside(path, "new"), *change.after);
        if (change.before)
            fs::permissions(beside(path, "new"), fs::status(path).permissions());
    }

    void swap()
    {
        for (File& file : m_files) {
            if (file.getsFile)
                fs::rename(beside(file.path, "new"), file.path);
            else
                fs::remove(file.path);
            file.isSwapped = true;
        }
        m_isKept = true;
    }

private:
    struct File {
        fs::path path;
        bool hadFile = false;
        bool getsFile = false;
        bool isSwapped = false;
    };

    /// Short, since a marker's own name may be as long as a name can be.
    static fs::path beside(const fs::path& path, const char* role)
    {
        return path.parent_path()
               / (".crosshatch-" + std::to_string(getpid()) + "-"
                  + std::to_string(fs::hash_value(path)) + "." + role);
    }

    void makeFolder(const fs::path& folder)
    {
        if (fs::exists(folder))
            return;
        makeFolder(folder.parent_path());
        fs::create_directory(folder);
        m_newFolders.push_back(folder);
    }

    std::vector<File> m_files;
    std::vector<fs::path> m_newFolders;
    bool m_isKept = false;
};

} // namespace

std::string patchAsMail(const PatchPreview& patch, const fs::path& repository)
{
    if (patch.diff.empty())
        return "";
    const GitUser user = gitUserIn(repository);
    return mailOf({user.name, user.address, secondsNow()}, patch.commitMessage, patch.diff);
}

void applyPatch(const PatchPreview& patch, const fs::path& repository)
try {
    const fs::path workingTree = Repository(repository).workingTree();
    if (workingTree.empty())
        throw Error(repository.string(), "is a bare repository, with no files to change");
    const fs::path root = fs::canonical(workingTree);
    // A second patch waits, and is then checked against what this one wrote.
    const FolderLock lock(root);
    const CheckoutTree tree(repository);
    for (const RewrittenFile& change : patch.files) {
        if (tree.isLeftOut(change.path))
            throw Error(change.path, "is outside the sparse checkout, so nothing was changed; add "
                                     "it with `git sparse-checkout add`");
        if (fs::weakly_canonical(root / change.path) != root / change.path
            || fs::is_symlink(root / change.path))
            throw Error(change.path, "is behind a symbolic link, so nothing was changed");
        if (tree.read(change.path) != change.before)
            throw Error(
                change.path,
                "is not what the patch was made from, so nothing was changed; check out the run's "
                "commit, or make the patch again from the files as they are (--rev)");
    }
    const DeferredSignals uninterrupted;
    FileSwap files;
    for (const RewrittenFile& change : patch.files)
        files.prepare(root / change.path, change);
    files.swap();
} catch (const fs::filesystem_error& failure) {
    throw Error(failure.path1().string(),
                lowered(failure.code().message()) + ", so nothing was changed");
}

} // namespace crosshatch
