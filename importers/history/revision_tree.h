#pragma once

#include "importers/history/repository.h"
#include "models/domain/source_tree.h"

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

namespace crosshatch {

/// The files of one commit. One that is asked for again is kept.
class RevisionTree final : public SourceTree {
public:
    RevisionTree(const Repository& repository, std::string commit);

    std::optional<std::string> read(const std::string& path) const override;
    std::vector<std::string> files() const override;
    void expectRereading() const override { m_keepsAll = true; }

private:
    /// With a repository that no other thread is using.
    template <typename Question>
    auto ask(const Question& question) const;

    std::string m_folder;
    std::string m_commit;
    mutable std::atomic<bool> m_keepsAll = false;
    mutable std::mutex m_mutex;
    mutable std::vector<Repository> m_idle;
    mutable std::unordered_set<std::string> m_asked;
    mutable std::unordered_map<std::string, std::optional<std::string>> m_texts;
    mutable std::mutex m_listing;
    mutable std::optional<std::vector<std::string>> m_files;
};

} // namespace crosshatch
