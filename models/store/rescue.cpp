#include "models/store/rescue.h"

#include "models/domain/text.h"
#include "models/store/backup.h"
#include "models/store/blob_codec.h"
#include "models/store/byte_stream.h"
#include "models/store/note_carver.h"
#include "models/store/note_table.h"
#include "models/store/row_salvage.h"
#include "models/store/schema.h"
#include "models/store/store_faults.h"
#include "models/store/verification.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::int64_t readableChunks(const Database& database, std::string_view kind)
{
    Statement row(database, "SELECT strings FROM catalog WHERE kind = ? AND chunk = ?");
    std::int64_t chunks = 0;
    try {
        for (StringTable names;
             names.size() == chunks * testsPerChunk && row.with(kind, chunks).step(); ++chunks)
            appendDecodedStrings(row.bytes(0), names);
    } catch (const DamagedBlob&) {
        return chunks;
    }
    return chunks;
}

/// Cuts the names off at the first that is lost. Ids count up, so older runs may need no more.
TestCatalog mendCatalog(const Store& store)
{
    const Database& database = store.database();
    Statement cut(database, "DELETE FROM catalog WHERE kind = ? AND chunk NOT BETWEEN 0 AND ? - 1");
    cut.with("groups", readableChunks(database, "groups")).step();
    for (auto chunks = readableChunks(database, "tests");; --chunks) {
        cut.with("tests", chunks).step();
        try {
            return verifiedCatalog(store);
        } catch (const DamagedStore&) {
            // These tests belong to classes that were cut off.
            if (chunks == 0)
                throw;
        }
    }
}

/// Returns how many were lost.
std::size_t mendTracebacks(const Database& database, RunId run,
                           std::span<const LostTracebacks> losses)
{
    std::size_t lost = 0;
    Statement insert(database, "INSERT INTO details VALUES (?, ?, ?, ?)");
    for (const LostTracebacks& loss : losses) {
        Statement(database, "DELETE FROM details WHERE run = ? AND report_digest = ?")
            .with(raw(run), loss.reportDigest)
            .step();
        for (const DetailBlock& block : encodeDetails(loss.mended))
            insert.with(raw(run), loss.reportDigest, raw(block.first), Blob{block.blob}).step();
        lost += loss.lost;
    }
    return lost;
}

/// Empty if even the header or the schema is lost.
std::optional<std::int64_t> readableVersion(const Database& source)
{
    std::int64_t version = 0;
    try {
        // SQLite then reads what there is of a file that was cut short, or of a damaged schema.
        source.execute("PRAGMA writable_schema = ON; PRAGMA query_only = ON; BEGIN");
        version = source.integer("PRAGMA user_version");
        source.integer("SELECT count(*) FROM sqlite_schema");
    } catch (const Error&) {
        return std::nullopt;
    }
    return version > 0 ? std::optional(storeVersionOf(source)) : std::nullopt;
}

/// Returns the tables of which rows may be missing.
std::set<std::string> salvageTables(const std::filesystem::path& damaged, const Database& target,
                                    const std::stop_token& stop)
{
    const Database source(std::filesystem::absolute(damaged).string());
    source.keepUntouched();
    const auto version = readableVersion(source);
    migrateCopy(target, version.value_or(currentStoreVersion()));
    std::set<std::string> incomplete;
    Transaction transaction(target, Transaction::Mode::Write);
    for (const auto& table : target.texts(
             "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")) {
        throwIfStopped(stop);
        if (!version || !salvageRows(source, target, table))
            incomplete.insert(table);
    }
    transaction.commit();
    migrateCopy(target, currentStoreVersion());
    return incomplete;
}

/// An orphan shows that the table of its parent is incomplete.
void removeOrphans(const Database& database, std::set<std::string>& incomplete)
{
    std::vector<std::string> deletions;
    for (Statement orphans(database, "PRAGMA foreign_key_check"); orphans.step();) {
        deletions.push_back("DELETE FROM " + std::string(orphans.bytes(0))
                            + " WHERE rowid = " + std::to_string(orphans.integer(1)));
        incomplete.emplace(orphans.bytes(2));
    }
    for (const std::string& deletion : deletions)
        database.execute(deletion.c_str());
}

/// A report without tests also names a column that has no row, so this is only for a table of
/// columns that is known to have lost some.
void requireColumnsOfReports(const Store& store, const RunInfo& run)
{
    for (const auto& [digest, column] : store.loadTexts(run.id).placedReports()) {
        if (std::ranges::count(run.columns, column, &ColumnSummary::name) == 0)
            throw DamagedStore(store.database().path(), "results of " + column + " are missing");
    }
}

void keepWholeRuns(const Store& store, bool columnsAreIncomplete, Rescued& rescued,
                   const std::stop_token& stop)
{
    const Database& database = store.database();
    const TestCatalog catalog = mendCatalog(store);
    for (const RunInfo& run : store.runs()) {
        throwIfStopped(stop);
        std::vector<LostTracebacks> tracebacks;
        try {
            tracebacks = verifyRun(store, run, catalog);
            if (columnsAreIncomplete)
                requireColumnsOfReports(store, run);
        } catch (const Error& error) {
            rescued.losses.push_back(
                {"run " + run.name, "left out: " + damageIn(error, database.path())});
            Statement(database, "DELETE FROM runs WHERE id = ?").with(raw(run.id)).step();
            continue;
        }
        rescued.runs.push_back(run.name);
        if (const auto lost = mendTracebacks(database, run.id, tracebacks); lost > 0)
            rescued.losses.push_back({"run " + run.name, counted(lost, "traceback") + " lost"});
    }
}

Rescued fillRescue(const std::filesystem::path& damaged, const std::string& file,
                   const std::stop_token& stop)
{
    auto incomplete = salvageTables(damaged, Database(file), stop);
    const Store store(file);
    const Database& database = store.database();
    Transaction transaction(database, Transaction::Mode::Write);
    Rescued rescued;
    removeOrphans(database, incomplete);
    keepWholeRuns(store, incomplete.erase("columns") > 0, rescued, stop);
    if (incomplete.erase("runs") > 0)
        rescued.losses.push_back({"runs", "their list is damaged, so some may be missing"});
    if (incomplete.erase("notes") > 0) {
        keepLatestNotes(database, carveNotes(damaged));
        rescued.losses.push_back({"notes",
                                  "their table is damaged, so they were gathered page by "
                                  "page; some may be missing, and deleted ones may be back"});
    }
    if (incomplete.erase("project_marks") > 0 && !rescued.runs.empty())
        rescued.losses.push_back({"projects", "some may no longer know their repositories; import "
                                              "with --project and --repo to tell them"});
    // A loss in these shows in the runs above.
    for (const char* verified : {"catalog", "run_texts", "chunks", "details"})
        incomplete.erase(verified);
    if (!rescued.runs.empty() && !incomplete.empty())
        rescued.losses.push_back({joined(incomplete, ", "), "some rows may be missing"});
    rescued.notes = static_cast<std::size_t>(database.integer("SELECT count(*) FROM notes"));
    transaction.commit();
    return rescued;
}

} // namespace

Rescued rescueInto(const std::filesystem::path& damaged, const std::filesystem::path& target,
                   const std::stop_token& stop)
{
    const UnfinishedStore made(target);
    Rescued rescued = fillRescue(damaged, made.path(), stop);
    if (rescued.runs.empty() && rescued.notes == 0) {
        throw Error(damaged.string(),
                    "holds no whole run and no note that can be read"
                        + (rescued.losses.empty() ? "" : "; " + rescued.losses.front().text()));
    }
    made.publish();
    return rescued;
}

} // namespace crosshatch
