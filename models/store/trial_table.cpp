#include "models/store/trial_table.h"

#include "models/domain/text.h"
#include "models/store/sqlite.h"

namespace crosshatch {

std::vector<TrialRecord> loadTrialRecords(const Database& database, const std::string& project)
{
    std::vector<TrialRecord> records;
    Statement rows(database, "SELECT file, suites, class, name, column_name, kind, revision,"
                             " tried_at, verdict, tries, detail, sites FROM trial_results"
                             " WHERE ?1 = '' OR project = ?1 ORDER BY tried_at, rowid");
    const auto text = [&](int column) { return std::string(rows.bytes(column)); };
    for (rows.with(project); rows.step();) {
        TrialRecord& record =
            records.emplace_back(TrialRecord{{text(0), text(1), text(2), text(3), text(4)},
                                             text(5),
                                             text(6),
                                             rows.integer(7),
                                             text(8),
                                             rows.integer(9),
                                             text(10)});
        for (const auto site : split(rows.bytes(11), "\n"))
            record.sites.emplace_back(beforeLast(site, ' '), afterLast(site, ' '));
    }
    return records;
}

void saveTrialRecords(const Database& database, const std::string& trial, std::int64_t run,
                      const std::string& project, std::span<const TrialRecord> records)
{
    Statement insert(database, "INSERT OR REPLACE INTO trial_results"
                               " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    for (const TrialRecord& record : records) {
        std::string sites;
        for (const auto& [path, fingerprint] : record.sites)
            sites.append(path).append(" ").append(fingerprint).append("\n");
        const CellKey& key = record.key;
        insert
            .with(trial, run, project, key.file, key.suites, key.className, key.name, key.column,
                  record.kind, record.commit, record.triedAt, record.verdict, record.tries,
                  record.detail, sites)
            .step();
    }
}

void moveTrialsOfRun(const Database& database, std::int64_t run, const std::string& project)
{
    Statement(database, "UPDATE trial_results SET project = ? WHERE run = ?")
        .with(project, run)
        .step();
}

void moveTrialsOfProject(const Database& database, const std::string& from, const std::string& to)
{
    Statement(database, "UPDATE trial_results SET project = ? WHERE project = ?")
        .with(to, from)
        .step();
}

} // namespace crosshatch
