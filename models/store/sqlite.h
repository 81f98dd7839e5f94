#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

    /// Binds the columns of another statement's row from `first` on, whatever their types.
    Statement& withRowOf(const Statement& source, int first);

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
    /// A file that cannot be written is opened for reading. A missing one is created.
    explicit Database(std::string path);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    void execute(const char* sql) const;
    std::int64_t integer(const char* sql) const;
    /// The first column of every row.
    std::vector<std::string> texts(const char* sql) const;
    /// Asked again and again while another writer holds the lock; false gives up. Without one, the
    /// wait ends after half a minute.
    void setWaitHandler(std::function<bool()> keepWaiting);
    /// Closing it will not move what the write-ahead log holds into the file.
    void keepUntouched() const;
    void requireWritable() const { check(m_writeStatus); }

    const std::string& path() const { return m_path; }
    sqlite3* handle() const { return m_handle.get(); }
    /// Takes the result of any call of SQLite.
    void check(int status) const;

private:
    void open(bool forWriting);
    bool keepsWaiting(int turn) const;

    std::string m_path;
    /// What SQLite would say to any write, where that is known from the start.
    int m_writeStatus = 0;
    /// Of a file that is read with no lock, when it was opened.
    std::optional<std::filesystem::file_time_type> m_unlockedSince;
    std::function<bool()> m_keepWaiting;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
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
