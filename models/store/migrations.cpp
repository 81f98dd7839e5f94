#include "models/store/migrations.h"

#include <array>

namespace crosshatch {
namespace {

/// blob_codec.h defines what the blobs hold.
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
};

} // namespace

std::span<const char* const> migrations()
{
    return migrationSteps;
}

} // namespace crosshatch
