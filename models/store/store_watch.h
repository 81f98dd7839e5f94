#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace crosshatch {

class Database;

struct StoreChanges {
    /// A run was added, extended, renamed or removed.
    bool runs = false;
    bool notes = false;

    bool operator==(const StoreChanges&) const = default;
};

/// Notices what any connection commits, this program's own included. For one thread at a time.
class StoreWatch {
public:
    /// The store need not exist yet, and is not created.
    explicit StoreWatch(const std::filesystem::path& storeFile);
    ~StoreWatch();

    /// What differs from the last call, or from when it was made. It never waits and never throws,
    /// and while nothing was committed it reads no table, so a timer on a GUI thread may call it.
    StoreChanges poll();

private:
    std::filesystem::path m_file;
    std::unique_ptr<Database> m_database;
    std::uint64_t m_inode = 0;
    std::int64_t m_dataVersion = 0;
    std::size_t m_runs = 0;
    std::size_t m_notes = 0;
};

} // namespace crosshatch
