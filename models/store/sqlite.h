#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace crosshatch {

class Database;

struct Blob {
    std::string_view bytes;
};

class Statement {
public:
    Statement(const Database& database, const char* sql);

    /// Binds the parameters in order, for a new execution. Texts and blobs are copied.
    template <typename... Values>
    Statement& with(const Values&... values)
    {
        reset();
        int position = 0;
        (bind(++position, values), ...);
        return *this;
    }

    /// False when there are no more rows.
    bool step();
    std::int64_t integer(int column) const;
    /// Valid until the next step.
    std::string_view bytes(int column) const;

private:
    void reset();
    void bind(int position, std::int64_t value);
    void bind(int position, std::string_view text);
    void bind(int position, Blob blob);

    const Database& m_database;
    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_handle;
};

/// One connection, for one thread. Every failure is an Error that names the file.
class Database {
public:
    explicit Database(std::string path);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    void execute(const char* sql) const;
    std::int64_t integer(const char* sql) const;
    /// Called about ten times a second while another writer holds the lock; false gives up.
    void setWaitHandler(std::function<bool()> keepWaiting);

    const std::string& path() const { return m_path; }
    sqlite3* handle() const { return m_handle.get(); }
    void check(int status) const;

private:
    std::string m_path;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
    std::function<bool()> m_keepWaiting;
};

/// Rolls back unless it was committed.
class Transaction {
public:
    enum class Mode : std::uint8_t { Read, Write };

    Transaction(const Database& database, Mode mode);
    Transaction(const Transaction&) = delete;
    Transaction& operator=(const Transaction&) = delete;
    ~Transaction();

    void commit();

private:
    const Database& m_database;
    bool m_open = true;
};

} // namespace crosshatch
