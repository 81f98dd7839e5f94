#include "models/store/schema.h"

#include "models/domain/error.h"
#include "models/store/sqlite.h"

#include <array>
#include <chrono>
#include <thread>

namespace crosshatch {
namespace {

constexpr std::int64_t applicationId = 0x58484348; // "XHCH"

/// Step N takes a store from version N to N + 1. A released step is never edited.
/// blob_codec.h defines what the blobs hold.
constexpr std::array migrations{
    R"sql(
CREATE TABLE catalog (
    kind TEXT NOT NULL CHECK (kind IN ('groups', 'tests')),
    chunk INTEGER NOT NULL,
    strings BLOB NOT NULL,
    PRIMARY KEY (kind, chunk)
);
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    revision TEXT NOT NULL,
    source TEXT NOT NULL,
    imported_at INTEGER NOT NULL
);
CREATE TABLE run_texts (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    texts BLOB NOT NULL
);
CREATE TABLE columns (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    name TEXT NOT NULL,
    pass INTEGER NOT NULL,
    fail INTEGER NOT NULL,
    error INTEGER NOT NULL,
    skip INTEGER NOT NULL,
    xfail INTEGER NOT NULL,
    xpass INTEGER NOT NULL,
    flaky INTEGER NOT NULL,
    UNIQUE (run, name)
);
CREATE TABLE chunks (
    column_id INTEGER NOT NULL REFERENCES columns ON DELETE CASCADE,
    chunk INTEGER NOT NULL,
    attempts BLOB NOT NULL,
    PRIMARY KEY (column_id, chunk)
);
CREATE TABLE details (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    report_digest TEXT NOT NULL,
    first_detail INTEGER NOT NULL,
    strings BLOB NOT NULL,
    PRIMARY KEY (run, report_digest, first_detail)
);
)sql",
};

constexpr auto currentVersion = static_cast<std::int64_t>(migrations.size());

std::int64_t checkedVersion(const Database& database)
{
    const auto version = database.integer("PRAGMA user_version");
    const bool blank = version == 0 && database.integer("SELECT count(*) FROM sqlite_schema") == 0;
    if (!blank && (version < 1 || database.integer("PRAGMA application_id") != applicationId)) {
        throw Error(database.path(),
                    "another program's database, not a Crosshatch store; name another file with "
                    "--store");
    }
    if (version > currentVersion) {
        throw Error(database.path(), "written by a newer Crosshatch (store version "
                                         + std::to_string(version) + ", and this program reads "
                                         + std::to_string(currentVersion)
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
        if (checkedVersion(database) == currentVersion)
            return;
    }
    switchToWriteAheadLog(database);
    Transaction transaction(database, Transaction::Mode::Write);
    for (auto version = checkedVersion(database); version < currentVersion; ++version)
        database.execute(migrations[static_cast<std::size_t>(version)]);
    database.execute(("PRAGMA application_id = " + std::to_string(applicationId)).c_str());
    database.execute(("PRAGMA user_version = " + std::to_string(currentVersion)).c_str());
    transaction.commit();
}

} // namespace crosshatch
