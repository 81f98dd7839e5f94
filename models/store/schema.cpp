#include "models/store/schema.h"

#include "models/domain/error.h"
#include "models/store/backup.h"
#include "models/store/sqlite.h"
#include "models/store/store_notices.h"

namespace crosshatch {
namespace {

/// The caller holds the write lock, so the backup is exactly what is then migrated.
std::string backUpOldVersion(const Database& database, std::int64_t version)
{
    const auto backup = unusedBackupPath(database.path(), "version-" + std::to_string(version));
    try {
        writeBackup(Database(database.path()), backup);
    } catch (const Error& error) {
        throw Error("the store is of an older version, and is not upgraded without a backup",
                    error.what());
    }
    return backup.string();
}

} // namespace

std::int64_t storeVersionOf(const Database& database)
{
    const auto version = database.integer("PRAGMA user_version");
    const bool blank = version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0;
    const auto refuse = [&](const std::string& what) {
        database.keepUntouched();
        throw Error(database.path(), what + " name another file with --store");
    };
    if (!blank && (version < 1 || database.integer("PRAGMA application_id") != applicationId))
        refuse("another program's database, not a Crosshatch store;");
    if (!blank && version < firstStoreVersion)
        refuse("a store of version " + std::to_string(version) + ", which no release wrote;");
    if (version > currentStoreVersion())
        refuse("written by a newer Crosshatch (store version " + std::to_string(version)
               + ", and this program reads " + std::to_string(currentStoreVersion())
               + "); upgrade, or");
    return version;
}

void prepareSchema(const Database& database)
{
    database.execute("PRAGMA foreign_keys = ON");
    {
        const Transaction snapshot(database, Transaction::Mode::Read);
        if (storeVersionOf(database) == currentStoreVersion())
            return;
    }
    try {
        database.requireWritable();
    } catch (const Error& error) {
        throw Error(error.what()
                    + std::string(". It must be upgraded to be read, and `crosshatch store backup "
                                  "FILE` makes a copy that can be"));
    }
    Transaction transaction(database, Transaction::Mode::Write);
    const auto version = storeVersionOf(database);
    if (version == currentStoreVersion())
        return;
    const auto backup = version > 0 ? backUpOldVersion(database, version) : "";
    applyMigrations(database, version, currentStoreVersion());
    transaction.commit();
    if (!backup.empty())
        giveStoreNotice({database.path(), "upgraded the store; the old one is kept as " + backup});
}

void migrateCopy(const Database& database, std::int64_t version)
{
    Transaction transaction(database, Transaction::Mode::Write);
    applyMigrations(database, storeVersionOf(database), version);
    transaction.commit();
}

} // namespace crosshatch
