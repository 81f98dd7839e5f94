#pragma once

#include <filesystem>

namespace crosshatch {

class Database;

/// A store that is made under another name, so that it appears whole or not at all.
class UnfinishedStore {
public:
    /// Throws if the target exists: nothing is ever written over.
    explicit UnfinishedStore(const std::filesystem::path& target);
    UnfinishedStore(const UnfinishedStore&) = delete;
    UnfinishedStore& operator=(const UnfinishedStore&) = delete;
    ~UnfinishedStore();

    std::string path() const { return (m_folder / "store.db").string(); }
    /// No connection to it may be open.
    void publish() const;

private:
    std::filesystem::path m_target;
    std::filesystem::path m_folder;
};

/// One consistent state of the database as a single compact file. Others may write meanwhile.
void writeBackup(const Database& database, const std::filesystem::path& target);
/// The same into a file that nobody else knows of.
void copyDatabase(const Database& database, const std::string& file);

/// "store.db.LABEL.backup", with a number if that is taken.
std::filesystem::path unusedBackupPath(const std::filesystem::path& store,
                                       const std::string& label);

} // namespace crosshatch
