#pragma once

#include "models/domain/note.h"

#include <span>
#include <utility>
#include <vector>

namespace crosshatch {

class Database;

/// What one trial showed of one cell.
struct TrialRecord {
    CellKey key;
    /// "lift" or "patch".
    std::string kind;
    std::string commit;
    /// Seconds since 1970.
    std::int64_t triedAt = 0;
    std::string verdict;
    std::int64_t tries = 0;
    std::string detail;
    /// The path and the fingerprint of each site that was lifted.
    std::vector<std::pair<std::string, std::string>> sites;

    bool operator==(const TrialRecord&) const = default;
};

/// Oldest first. With no project, those of all.
std::vector<TrialRecord> loadTrialRecords(const Database& database,
                                          const std::string& project = {});

// These take part in the caller's transaction.

/// In place of what the trial said of the same cells before. The records outlive `run`, which is
/// the id of the trial's run, or zero if the store lacks it.
void saveTrialRecords(const Database& database, const std::string& trial, std::int64_t run,
                      const std::string& project, std::span<const TrialRecord> records);
void moveTrialsOfRun(const Database& database, std::int64_t run, const std::string& project);
void moveTrialsOfProject(const Database& database, const std::string& from, const std::string& to);

} // namespace crosshatch
