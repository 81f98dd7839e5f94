#include "models/store/sqlite.h"

#include <sqlite3.h>

namespace crosshatch {

Statement::Statement(const Database& database, const char* sql)
    : m_database(database), m_handle(nullptr, sqlite3_finalize)
{
    sqlite3_stmt* handle = nullptr;
    database.check(sqlite3_prepare_v2(database.handle(), sql, -1, &handle, nullptr));
    m_handle.reset(handle);
}

Statement& Statement::withRowOf(const Statement& source, int first)
{
    reset();
    sqlite3_stmt* row = source.m_handle.get();
    for (int column = first; column < sqlite3_column_count(row); ++column) {
        m_database.check(sqlite3_bind_value(m_handle.get(), column - first + 1,
                                            sqlite3_column_value(row, column)));
    }
    return *this;
}

bool Statement::step()
{
    const int status = sqlite3_step(m_handle.get());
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

} // namespace crosshatch
