#include "models/store/schema.h"

#include "models/domain/error.h"
#include "models/store/migrations.h"
#include "models/store/sqlite.h"

#include <chrono>
#include <thread>

namespace crosshatch {
namespace {

constexpr std::int64_t applicationId = 0x58484348; // "XHCH"

std::int64_t currentVersion()
{
    return std::ssize(migrations());
}

std::int64_t checkedVersion(const Database& database)
{
    const auto version = database.integer("PRAGMA user_version");
    const bool blank = version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank && (version < 1 || database.integer("PRAGMA application_id") != applicationId)) {
        throw Error(database.path(),
                    "another program's database, not a Crosshatch store; name another file with "
                    "--store");
    }
    if (version > currentVersion()) {
        throw Error(database.path(), "written by a newer Crosshatch (store version "
                                         + std::to_string(version) + ", and this program reads "
                                         + std::to_string(currentVersion())
                                         + "); upgrade, or name another file with --store");
    }
    return version;
}

/// SQLite does not wait for its turn here, and two programs may create a store at once.
void switchToWriteAheadLog(const Database& database)
{
    for (int triesLeft = 50;; --triesLeft) {
        try {
            database.execute("PRAGMA journal_mode = WAL");
            return;
        } catch (const Error&) {
            if (triesLeft == 0)
                throw;
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
    }
}

} // namespace

void prepareSchema(const Database& database)
{
    database.execute("PRAGMA foreign_keys = ON");
    {
        const Transaction snapshot(database, Transaction::Mode::Read);
        if (checkedVersion(database) == currentVersion())
            return;
    }
    switchToWriteAheadLog(database);
    Transaction transaction(database, Transaction::Mode::Write);
    for (auto version = checkedVersion(database); version < currentVersion(); ++version)
        database.execute(migrations()[static_cast<std::size_t>(version)]);
    database.execute(("PRAGMA application_id = " + std::to_string(applicationId)).c_str());
    database.execute(("PRAGMA user_version = " + std::to_string(currentVersion())).c_str());
    transaction.commit();
}

} // namespace crosshatch
