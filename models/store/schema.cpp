#include "models/store/schema.h"

#include "models/domain/error.h"
#include "models/store/backup.h"
#include "models/store/migrations.h"
#include "models/store/rejudging.h"
#include "models/store/sqlite.h"
#include "models/store/store_notices.h"

#include <algorithm>

namespace crosshatch {
namespace {

constexpr std::int64_t applicationId = 0x58484348; // "XHCH"

void applyMigrations(const Database& database, std::int64_t from, std::int64_t to)
{
    for (auto version = std::max(from + 1, firstStoreVersion); version <= to; ++version)
        database.execute(migrations()[static_cast<std::size_t>(version - firstStoreVersion)]);
    if (from == 3 && to > 3)
        rejudgeRetries(database);
    database.execute(("PRAGMA application_id = " + std::to_string(applicationId)).c_str());
    database.execute(("PRAGMA user_version = " + std::to_string(to)).c_str());
}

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

std::int64_t currentStoreVersion()
{
    return firstStoreVersion + std::ssize(migrations()) - 1;
}

std::int64_t storeVersionOf(const Database& database)
{
    const auto version = database.integer("PRAGMA user_version");
    const bool blank = version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank && (version < 1 || database.integer("PRAGMA application_id") != applicationId)) {
        database.keepUntouched();
        throw Error(database.path(),
                    "another program's database, not a Crosshatch store; name another file with "
                    "--store");
    }
    if (!blank && version < firstStoreVersion) {
        database.keepUntouched();
        throw Error(database.path(), "a store of version " + std::to_string(version)
                                         + ", which no release wrote; name another file with "
                                           "--store");
    }
    if (version > currentStoreVersion()) {
        database.keepUntouched();
        throw Error(database.path(), "written by a newer Crosshatch (store version "
                                         + std::to_string(version) + ", and this program reads "
                                         + std::to_string(currentStoreVersion())
                                         + "); upgrade, or name another file with --store");
    }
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
