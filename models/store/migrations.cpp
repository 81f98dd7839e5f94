#include "models/store/migrations.h"
#include "models/domain/retries.h"
#include "models/store/blob_codec.h"
#include "models/store/byte_stream.h"
#include "models/store/sqlite.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

/// The first step makes a store of the first version, and each later one the next version. A
/// released step is never edited. blob_codec.h defines what the blobs hold.
constexpr std::array migrationSteps{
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
CREATE TABLE notes (
    file TEXT NOT NULL,
    suites TEXT NOT NULL,
    class TEXT NOT NULL,
    name TEXT NOT NULL,
    column_name TEXT NOT NULL,
    status TEXT NOT NULL,
    owner TEXT NOT NULL,
    comment TEXT NOT NULL,
    link TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    PRIMARY KEY (file, suites, class, name, column_name)
);
CREATE TABLE run_facts (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    facts BLOB NOT NULL
);
)sql",
    // Version 4: projects. Each value of project_basis is a ProjectBasis.
    R"sql(
ALTER TABLE runs ADD COLUMN project TEXT NOT NULL DEFAULT 'default';
ALTER TABLE runs ADD COLUMN project_basis INTEGER NOT NULL DEFAULT 0;
CREATE TABLE project_marks (
    project TEXT NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('address', 'commit', 'folder')),
    value TEXT NOT NULL,
    PRIMARY KEY (project, kind, value)
);
ALTER TABLE notes RENAME TO notes_of_version_3;
CREATE TABLE notes (
    project TEXT NOT NULL,
    file TEXT NOT NULL,
    suites TEXT NOT NULL,
    class TEXT NOT NULL,
    name TEXT NOT NULL,
    column_name TEXT NOT NULL,
    status TEXT NOT NULL,
    owner TEXT NOT NULL,
    comment TEXT NOT NULL,
    link TEXT NOT NULL,
    updated_at INTEGER NOT NULL,
    PRIMARY KEY (project, file, suites, class, name, column_name)
);
INSERT INTO notes SELECT 'default', * FROM notes_of_version_3;
DROP TABLE notes_of_version_3;
CREATE TABLE replaced_notes (digest INTEGER NOT NULL UNIQUE);
)sql",
    // Version 5: trials. Their results outlive their run. `sites` has a line for each lifted site.
    R"sql(
CREATE TABLE trial_results (
    trial TEXT NOT NULL,
    run INTEGER NOT NULL,
    project TEXT NOT NULL,
    file TEXT NOT NULL,
    suites TEXT NOT NULL,
    class TEXT NOT NULL,
    name TEXT NOT NULL,
    column_name TEXT NOT NULL,
    kind TEXT NOT NULL,
    revision TEXT NOT NULL,
    tried_at INTEGER NOT NULL,
    verdict TEXT NOT NULL,
    tries INTEGER NOT NULL,
    detail TEXT NOT NULL,
    sites TEXT NOT NULL,
    PRIMARY KEY (trial, file, suites, class, name, column_name)
);
)sql",
};

void rejudgeColumn(const Database& database, std::int64_t column, const RunTexts& texts)
{
    std::vector<Attempt> attempts;
    /// The number of each chunk, and where its attempts end.
    std::vector<std::pair<std::int64_t, std::size_t>> chunks;
    Statement rows(database,
                   "SELECT chunk, attempts FROM chunks WHERE column_id = ? ORDER BY chunk");
    for (rows.with(column); rows.step();) {
        const auto some = decodeAttempts(rows.bytes(1), texts);
        attempts.insert(attempts.end(), some.begin(), some.end());
        chunks.emplace_back(rows.integer(0), attempts.size());
    }
    if (std::ranges::adjacent_find(attempts, {}, &Attempt::test) == attempts.end())
        return;
    markRetriesInOtherReports(attempts, texts.reports);

    Statement update(database, "UPDATE chunks SET attempts = ? WHERE column_id = ? AND chunk = ?");
    for (std::size_t begin = 0; const auto& [chunk, end] : chunks) {
        const auto some = std::span(attempts).subspan(begin, end - begin);
        if (std::ranges::any_of(some, &Attempt::superseded))
            update.with(Blob{encodeAttempts(some)}, column, chunk).step();
        begin = end;
    }
    const auto counts = countVerdicts(attempts, texts.reports);
    for (const Outcome outcome : reportedOutcomes) {
        const auto sql = "UPDATE columns SET " + std::string(nameOf(outcome)) + " = ? WHERE id = ?";
        Statement(database, sql.c_str())
            .with(static_cast<std::int64_t>(counts[outcome]), column)
            .step();
    }
}

/// Version 3 took any later pass for a retry. Marks the retries that there is evidence for, and
/// counts each column's outcomes anew.
void rejudgeRetries(const Database& database)
{
    Statement runs(database, "SELECT run, texts FROM run_texts");
    Statement columns(database, "SELECT id FROM columns WHERE run = ?");
    while (runs.step()) {
        std::vector<std::int64_t> ids;
        for (columns.with(runs.integer(0)); columns.step();)
            ids.push_back(columns.integer(0));
        try {
            const RunTexts texts = decodeTexts(runs.bytes(1));
            for (const std::int64_t id :
                 texts.reports.size() > 1 ? ids : std::vector<std::int64_t>())
                rejudgeColumn(database, id, texts);
        } catch (const DamagedBlob&) {
            // Reading that run will say so. It must not keep the others from being upgraded.
        }
    }
}

} // namespace

std::int64_t currentStoreVersion()
{
    return firstStoreVersion + std::ssize(migrationSteps) - 1;
}

void applyMigrations(const Database& database, std::int64_t from, std::int64_t to)
{
    for (auto version = std::max(from + 1, firstStoreVersion); version <= to; ++version)
        database.execute(migrationSteps[static_cast<std::size_t>(version - firstStoreVersion)]);
    if (from == 3 && to > 3)
        rejudgeRetries(database);
    database.execute(("PRAGMA application_id = " + std::to_string(applicationId)).c_str());
    database.execute(("PRAGMA user_version = " + std::to_string(to)).c_str());
}

} // namespace crosshatch
