#include "models/store/sqlite.h"

#include "models/domain/error.h"

#include <sqlite3.h>

namespace crosshatch {

Statement::Statement(const Database& database, const char* sql)
    : m_database(database), m_handle(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* handle = nullptr;
    database.check(sqlite3_prepare_v2(database.handle(), sql, -1, &handle, nullptr));
    m_handle.reset(handle);
}

bool Statement::step()
{
    const int status = sqlite3_step(m_handle.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        m_database.check(status);
    return status == SQLITE_ROW;
}

std::int64_t Statement::integer(int column) const
{
    return sqlite3_column_int64(m_handle.get(), column);
}

std::string_view Statement::bytes(int column) const
{
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_handle.get(), column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(m_handle.get(), column))};
}

void Statement::reset()
{
    sqlite3_reset(m_handle.get());
}

void Statement::bind(int position, std::int64_t value)
{
    m_database.check(sqlite3_bind_int64(m_handle.get(), position, value));
}

void Statement::bind(int position, std::string_view text)
{
    // A null pointer would bind NULL rather than an empty text.
    m_database.check(sqlite3_bind_text64(m_handle.get(), position, text.empty() ? "" : text.data(),
                                         text.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int position, Blob blob)
{
    m_database.check(sqlite3_bind_blob64(m_handle.get(), position, blob.bytes.data(),
                                         blob.bytes.size(), SQLITE_TRANSIENT));
}

Database::Database(std::string path) : m_path(std::move(path)), m_handle(nullptr, sqlite3_close)
{
    sqlite3* handle = nullptr;
    const int status = sqlite3_open_v2(m_path.c_str(), &handle,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, nullptr);
    m_handle.reset(handle);
    check(status);
    sqlite3_busy_timeout(handle, 30'000);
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

void Database::setWaitHandler(std::function<bool()> keepWaiting)
{
    m_keepWaiting = std::move(keepWaiting);
    const auto wait = [](void* self, int) noexcept {
        sqlite3_sleep(100);
        return static_cast<Database*>(self)->m_keepWaiting() ? 1 : 0;
    };
    sqlite3_busy_handler(handle(), wait, this);
}

void Database::check(int status) const
{
    if (status == SQLITE_NOTADB)
        throw Error(m_path, "not a Crosshatch store; name another file with --store");
    if (status != SQLITE_OK)
        throw Error(m_path, std::string("cannot use the store: ") + sqlite3_errmsg(handle()));
}

Transaction::Transaction(const Database& database, Mode mode) : m_database(database)
{
    database.execute(mode == Mode::Write ? "BEGIN IMMEDIATE" : "BEGIN");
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
