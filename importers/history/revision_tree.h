#pragma once

#include "importers/history/repository.h"
#include "models/domain/source_tree.h"

namespace crosshatch {

/// The files of one commit.
class RevisionTree final : public SourceTree {
public:
    RevisionTree(Repository repository, std::string commit);

    std::optional<std::string> read(const std::string& path) const override;
    std::vector<std::string> files() const override;

private:
    Repository m_repository;
    std::string m_commit;
};

} // namespace crosshatch
