#include "models/domain/text.h"
#include "models/store/sqlite.h"
#include "models/store/store_faults.h"
#include "models/store/store_notices.h"

#include <fcntl.h>
#include <sqlite3.h>
#include <unistd.h>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

constexpr int millisecondsPerTurn = 20;
/// A shorter wait is not worth a word.
constexpr int turnsBeforeNotice = 10;
constexpr int turnsWithoutHandler = 30'000 / millisecondsPerTurn;

/// SQLite keeps its log beside the file itself, not beside a link to it.
fs::path realStoreFile(const std::string& path)
{
    std::error_code failure;
    const auto real = fs::canonical(path, failure);
    return failure ? fs::path(path) : real;
}

bool hasPendingLog(const std::string& path)
{
    std::error_code failure;
    return fs::file_size(realStoreFile(path).string() + "-wal", failure) > 0 && !failure;
}

bool isReadOnlyStore(const std::string& path)
{
    const auto permits = [](const fs::path& file, int use) {
        return faccessat(AT_FDCWD, file.c_str(), use, AT_EACCESS) == 0;
    };
    const auto file = realStoreFile(path);
    return permits(file, R_OK)
           && !(permits(file, W_OK) && permits(fs::absolute(file).parent_path(), W_OK));
}

bool lacksRoomForLocks(sqlite3* handle)
{
    sqlite3_exec(handle, "PRAGMA schema_version", nullptr, nullptr, nullptr);
    return sqlite3_extended_errcode(handle) == SQLITE_IOERR_SHMSIZE;
}

std::string immutableUri(const std::string& path)
{
    std::string uri = "file:";
    for (const char c : path)
        uri += '%' + hexDigits(static_cast<unsigned char>(c), 2);
    return uri + "?immutable=1";
}

/// A new file or a backup has none yet. SQLite does not wait for its turn here, and two programs
/// may try at once.
void switchToWriteAheadLog(const Database& database)
{
    for (int triesLeft = 250;; --triesLeft) {
        const int status =
            sqlite3_exec(database.handle(), "PRAGMA journal_mode = WAL", nullptr, nullptr, nullptr);
        if (status != SQLITE_BUSY || triesLeft == 0)
            return database.check(status);
        sqlite3_sleep(millisecondsPerTurn);
    }
}

} // namespace

Database::Database(std::string path) : m_path(std::move(path)), m_handle(nullptr, sqlite3_close)
{
    m_writeStatus = isReadOnlyStore(m_path) ? SQLITE_READONLY : SQLITE_OK;
    open(m_writeStatus == SQLITE_OK);
    if (m_writeStatus == SQLITE_OK && lacksRoomForLocks(handle()) && !hasPendingLog(m_path)) {
        m_writeStatus = SQLITE_FULL;
        open(false);
    }
    const auto wait = [](void* self, int turn) noexcept {
        return static_cast<const Database*>(self)->keepsWaiting(turn) ? 1 : 0;
    };
    sqlite3_busy_handler(handle(), wait, this);
    // After every commit, so that the file alone is the whole store as soon as it can be.
    sqlite3_wal_autocheckpoint(handle(), 1);
}

void Database::open(bool forWriting)
{
    m_handle.reset();
    // Even a reader takes its lock in a file beside the store, which it cannot always create.
    if (!forWriting && !hasPendingLog(m_path))
        m_unlockedSince = fs::last_write_time(m_path);
    const auto name = m_unlockedSince ? immutableUri(m_path) : m_path;
    const int flags = forWriting ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
                                 : SQLITE_OPEN_READONLY | SQLITE_OPEN_URI;
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(name.c_str(), &handle, flags, nullptr);
    m_handle.reset(handle);
    check(status);
}

void Database::execute(const char* sql) const
{
    check(sqlite3_exec(handle(), sql, nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(const char* sql) const
{
    Statement query(*this, sql);
    return query.step() ? query.integer(0) : 0;
}

std::vector<std::string> Database::texts(const char* sql) const
{
    std::vector<std::string> found;
    for (Statement query(*this, sql); query.step();)
        found.emplace_back(query.bytes(0));
    return found;
}

void Database::setWaitHandler(std::function<bool()> keepWaiting)
{
    m_keepWaiting = std::move(keepWaiting);
}

void Database::keepUntouched() const
{
    if (hasPendingLog(m_path))
        sqlite3_db_config(handle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

void Database::check(int status) const
{
    if (status == SQLITE_ROW)
        return;
    if (std::error_code gone;
        m_unlockedSince && fs::last_write_time(m_path, gone) != *m_unlockedSince)
        throw Error(m_path, "another program changed the store while it was being read; try again");
    if (status == SQLITE_OK || status == SQLITE_DONE)
        return;
    const int systemError = errno;
    if (status == SQLITE_CORRUPT || status == SQLITE_NOTADB)
        keepUntouched();
    const bool isLatest = status == sqlite3_errcode(handle());
    throwStoreFault(m_path, status, isLatest ? systemError : 0,
                    isLatest ? sqlite3_errmsg(handle()) : sqlite3_errstr(status));
}

bool Database::keepsWaiting(int turn) const
{
    if (m_keepWaiting ? !m_keepWaiting() : turn >= turnsWithoutHandler)
        return false;
    if (turn == turnsBeforeNotice)
        giveStoreNotice({m_path, "waiting for another program that is writing to the store"});
    sqlite3_sleep(millisecondsPerTurn);
    return true;
}

Transaction::Transaction(const Database& database, Mode mode) : m_database(database)
{
    if (mode == Mode::Read) {
        database.execute("BEGIN");
        return;
    }
    database.requireWritable();
    switchToWriteAheadLog(database);
    database.execute("BEGIN IMMEDIATE");
}

Transaction::~Transaction()
{
    // If this fails, SQLite has already rolled back, or does so when the connection closes.
    if (m_open)
        sqlite3_exec(m_database.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Transaction::commit()
{
    m_database.execute("COMMIT");
    m_open = false;
}

} // namespace crosshatch
