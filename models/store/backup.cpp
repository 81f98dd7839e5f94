#include "models/store/backup.h"

#include "models/domain/text.h"
#include "models/store/sqlite.h"
#include "models/store/store_faults.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

Error cannotWriteStore(const fs::path& target)
{
    return {target.string(),
            "cannot be written: " + lowered(std::generic_category().message(errno))};
}

bool syncToDisk(const fs::path& path)
{
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    const bool synced = file >= 0 && fsync(file) == 0;
    if (file >= 0)
        close(file);
    return synced;
}

void requireNoStoreAt(const fs::path& target)
{
    // SQLite would apply an earlier store's log to the new one.
    for (const auto& path : {target.string(), target.string() + "-wal"}) {
        if (std::error_code failure; fs::exists(fs::symlink_status(path, failure)))
            throw Error(path, "is there already; name a new file");
    }
}

} // namespace

UnfinishedStore::UnfinishedStore(const fs::path& target) : m_target(fs::absolute(target))
{
    requireNoStoreAt(m_target);
    auto folder = m_target.string() + ".unfinished-XXXXXX";
    if (!mkdtemp(folder.data()))
        throw cannotWriteStore(m_target);
    m_folder = folder;
}

UnfinishedStore::~UnfinishedStore()
{
    std::error_code ignored;
    fs::remove_all(m_folder, ignored);
}

void UnfinishedStore::publish() const
{
    if (fs::exists(path() + "-wal"))
        throw Error(m_target.string(), "cannot be written whole; is the disk full?");
    requireNoStoreAt(m_target);
    if (!syncToDisk(path()) || std::rename(path().c_str(), m_target.c_str()) != 0)
        throw cannotWriteStore(m_target);
    syncToDisk(m_target.parent_path());
}

void copyDatabase(const Database& database, const std::string& file)
{
    Statement(database, "VACUUM INTO ?").with(file).step();
}

void writeBackup(const Database& database, const fs::path& target)
{
    const UnfinishedStore copy(target);
    try {
        copyDatabase(database, copy.path());
    } catch (const DamagedStore&) {
        throw;
    } catch (const Error& error) {
        throw Error("no backup was made at " + target.string(), error.what());
    }
    // It is as private as the store, but may be upgraded even if the store is read-only.
    std::error_code ignored;
    fs::permissions(copy.path(), fs::status(database.path()).permissions() | fs::perms::owner_write,
                    ignored);
    copy.publish();
}

fs::path unusedBackupPath(const fs::path& store, const std::string& label)
{
    const auto stem = store.string() + "." + label;
    fs::path path = stem + ".backup";
    for (int number = 2; fs::exists(path); ++number)
        path = stem + "-" + std::to_string(number) + ".backup";
    return path;
}

} // namespace crosshatch
