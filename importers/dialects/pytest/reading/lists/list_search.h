#pragma once

#include "importers/python/project.h"
#include "models/domain/skip_list.h"

namespace crosshatch {

/// The search of whole trees for lists, cut into shares that may be read at the same time.
class ListSearch {
public:
    explicit ListSearch(const SourceTrees& trees);

    std::size_t shareCount() const { return m_shares.size(); }
    void readShare(std::size_t number, const std::stop_token& stop);
    /// In the order of trees and paths. The warnings go to `project`.
    SkipLists take(python::Project& project);

private:
    struct Share {
        std::size_t tree = 0;
        std::unique_ptr<python::Project> project;
        std::vector<std::string> paths;
        SkipLists found;
    };

    std::vector<Share> m_shares;
};

} // namespace crosshatch
