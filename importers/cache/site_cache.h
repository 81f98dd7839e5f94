#pragma once

#include "importers/cache/disk_cache.h"
#include "importers/cache/read_log.h"
#include "importers/cache/site_codec.h"
#include "importers/history/origin_memory.h"

namespace crosshatch {

/// Keeps sites with the digest of every file that was read to find them. An entry is used only
/// while all of those files are as they were, so no edit, checkout or clock can make it stale.
class SiteCache {
public:
    /// `commit` is that of the first tree, whose files then need no check; else it is empty.
    /// `place` only keeps the entries of different folders from replacing each other.
    SiteCache(DiskCache disk, SourceTrees trees, std::string commit, std::string place);

    /// A Ledger or Explanations.
    template <typename Result>
    std::optional<Result> recall(const CacheKey& question) const;
    void keep(const CacheKey& question, const EncodedSites& sites, const ReadLog& log) const;

    /// It must not outlive the cache.
    OriginMemory originMemory() const;

private:
    std::optional<EncodedSites> validated(std::string_view entry) const;
    CacheKey keyOf(CacheKey question) const;

    DiskCache m_disk;
    SourceTrees m_trees;
    std::string m_commit;
    std::string m_place;
};

} // namespace crosshatch
