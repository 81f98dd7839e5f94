#include "importers/dialects/pytest/reading/lists/list_search.h"

#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

ListSearch::ListSearch(const SourceTrees& trees)
{
    constexpr std::size_t pythonFilesPerShare = 100;
    for (std::size_t tree = 0; tree < trees.size(); ++tree) {
        std::size_t taken = pythonFilesPerShare;
        std::string folder = "/";
        for (std::string& path : trees[tree]->files()) {
            // The files of one folder may be the entries of one list.
            if (taken >= pythonFilesPerShare && beforeLast(path, '/') != folder) {
                m_shares.push_back(
                    {tree, std::make_unique<python::Project>(trees, isKnownToMechanisms)});
                taken = 0;
            }
            folder = beforeLast(path, '/');
            taken += path.ends_with(".py") ? 1 : 0;
            m_shares.back().paths.push_back(std::move(path));
        }
    }
}

void ListSearch::readShare(std::size_t number, const std::stop_token& stop)
{
    auto& [tree, project, paths, found] = m_shares[number];
    readLists(*project, tree, paths, found, stop);
}

SkipLists ListSearch::take(python::Project& project)
{
    SkipLists all;
    for (Share& share : m_shares) {
        std::ranges::move(share.found.lists, std::back_inserter(all.lists));
        std::ranges::move(share.found.faults, std::back_inserter(all.faults));
        for (const Diagnostic& warning : share.project->warnings())
            project.warn(warning);
    }
    return all;
}

} // namespace crosshatch
