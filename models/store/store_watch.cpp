#include "models/store/store_watch.h"

#include "models/store/schema.h"
#include "models/store/sqlite.h"

#include <sys/stat.h>

#include <utility>

namespace crosshatch {
namespace {

/// Zero for no rows.
std::size_t digestOfRows(const Database& database, const char* sql)
{
    std::size_t digest = 0;
    for (Statement rows(database, sql); rows.step();)
        digest += std::hash<std::string_view>()(rows.bytes(0));
    return digest;
}

} // namespace

StoreWatch::StoreWatch(const std::filesystem::path& storeFile)
    : m_file(std::filesystem::absolute(storeFile))
{
    poll();
}

StoreWatch::~StoreWatch() = default;

StoreChanges StoreWatch::poll()
{
    try {
        struct stat file {};
        if (stat(m_file.c_str(), &file) != 0 || !m_database || file.st_ino != m_inode) {
            // It is new, or a backup was moved into its place.
            m_database.reset();
            if (file.st_ino == 0)
                return {};
            m_database = std::make_unique<Database>(m_file.string());
            m_database->setWaitHandler([] { return false; });
            m_inode = file.st_ino;
            m_dataVersion = -1;
        }
        const Database& database = *m_database;
        const Transaction snapshot(database, Transaction::Mode::Read);
        const auto dataVersion = database.integer("PRAGMA data_version");
        if (dataVersion == m_dataVersion || storeVersionOf(database) != currentStoreVersion())
            return {};
        // A late report shows in the counts, or else in the size of the texts.
        const auto runs = digestOfRows(
            database,
            "SELECT printf('%d %Q %Q %Q %d %d', id, name, project, revision, length(texts),"
            " (SELECT total(pass + 2 * fail + 3 * error + 5 * skip + 7 * xfail + 11 * "
            "xpass + 13 * flaky)"
            " FROM columns WHERE columns.run = runs.id))"
            " FROM runs LEFT JOIN run_texts ON run_texts.run = id");
        const auto notes = digestOfRows(
            database, "SELECT printf('%Q %Q %Q %Q %Q %Q %Q %Q %Q %Q', project, file, suites, class,"
                      " name, column_name, status, owner, comment, link) FROM notes");
        m_dataVersion = dataVersion;
        return {std::exchange(m_runs, runs) != runs, std::exchange(m_notes, notes) != notes};
    } catch (const std::exception&) {
        // Whoever uses the store reports its faults. The next call starts afresh.
        m_database.reset();
        return {};
    }
}

} // namespace crosshatch
