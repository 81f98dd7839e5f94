#include "models/patch/actions/overlay.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/patch/diffs/diff_header.h"
#include "models/patch/diffs/patch_section.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::optional<std::string> upstreamText(const SourceTrees& trees, const std::string& path)
{
    std::optional<std::string> text;
    for (std::size_t tree = 1; !text && tree < trees.size(); ++tree)
        text = trees[tree]->read(path);
    return text;
}

/// "test_upstream" for "test_upstream/test/test_nn.py.patch".
std::string findOverlayFolder(const SourceTrees& trees)
{
    for (const std::string& path :
         trees.size() > 1 ? trees.front()->files() : std::vector<std::string>()) {
        if (!path.ends_with(".py.patch") && !path.ends_with(".py.diff"))
            continue;
        for (auto slash = path.find('/'); slash != std::string::npos;
             slash = path.find('/', slash + 1)) {
            if (upstreamText(trees, std::string(beforeLast(path, '.').substr(slash + 1))))
                return path.substr(0, slash);
        }
    }
    return "";
}

} // namespace

class VendorOverlay::Tree final : public SourceTree {
public:
    Tree(SourceTrees trees, std::string folder)
        : m_trees(std::move(trees)), m_folder(std::move(folder) + "/")
    {
    }

    /// The patch of a file; it has no text if there is none yet.
    RewrittenFile patchOf(const std::string& path) const
    {
        for (const char* suffix : {".patch", ".diff"}) {
            if (auto text = m_trees.front()->read(m_folder + path + suffix))
                return {m_folder + path + suffix, std::move(text)};
        }
        return {m_folder + path + ".patch"};
    }

    /// Nothing for a file that is the repository's own.
    std::optional<std::string> original(const std::string& path) const
    {
        if (!path.ends_with(".py") || (!patchOf(path).before && m_trees.front()->read(path)))
            return std::nullopt;
        return upstreamText(m_trees, path);
    }

    std::optional<std::string> read(const std::string& path) const override
    {
        auto text = original(path);
        if (!text)
            return m_trees.front()->read(path);
        const RewrittenFile patch = patchOf(path);
        if (!patch.before)
            return text;
        if (auto patched = PatchSection(*patch.before, path).applyTo(*text))
            return patched;
        throw Error(patch.path,
                    "does not apply to " + path
                        + "; give --source the unpatched revision that it was written for");
    }

    std::vector<std::string> files() const override
    {
        auto paths = m_trees.front()->files();
        // The patches are applied already.
        std::erase_if(paths, [&](const std::string& path) {
            return path.starts_with(m_folder)
                   && (path.ends_with(".patch") || path.ends_with(".diff"));
        });
        for (std::size_t tree = 1; tree < m_trees.size(); ++tree)
            std::ranges::move(m_trees[tree]->pythonFiles(), std::back_inserter(paths));
        std::ranges::sort(paths);
        paths.erase(std::ranges::unique(paths).begin(), paths.end());
        return paths;
    }

private:
    SourceTrees m_trees;
    std::string m_folder;
};

VendorOverlay::VendorOverlay(SourceTrees trees, std::string folder) : m_trees(std::move(trees))
{
    if (!folder.empty() && m_trees.size() < 2)
        throw Error(folder, "an overlay needs the upstream files that it lies over (--source)");
    if (folder.empty())
        folder = findOverlayFolder(m_trees);
    if (folder.empty())
        return;
    m_tree = std::make_shared<Tree>(m_trees, std::move(folder));
    m_trees = {m_tree};
}

RewrittenFile VendorOverlay::inRepository(RewrittenFile change, const Diffing& git) const
{
    const auto original = m_tree && change.after ? m_tree->original(change.path) : std::nullopt;
    if (!original)
        return change;
    RewrittenFile patch = m_tree->patchOf(change.path);
    if (patch.before) {
        const PatchSection old(*patch.before, change.path);
        if (auto text = old.withHunks(revisedHunks(old, *original, *change.after, git.hunksBetween),
                                      git.blobIdOf(*change.after));
            contains(text, "\n@@ "))
            patch.after = std::move(text);
    } else {
        patch.after =
            diffOfFile(change.path, FileFate::Changed, git.hunksBetween(*original, *change.after));
    }
    // It is the edited file that was checked, so the vendor's patch must give exactly that.
    const auto result =
        patch.after ? PatchSection(*patch.after, change.path).applyTo(*original) : std::nullopt;
    if (result.value_or(*original) != *change.after)
        throw Error(patch.path, "cannot be revised to make the edits, so no patch was written");
    return patch;
}

} // namespace crosshatch
