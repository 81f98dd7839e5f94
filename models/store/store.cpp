#include "models/store/store.h"

#include "models/domain/error.h"
#include "models/domain/parallel.h"
#include "models/domain/text.h"
#include "models/store/blob_codec.h"
#include "models/store/cell_reader.h"
#include "models/store/facts_codec.h"
#include "models/store/schema.h"
#include "models/store/store_faults.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string preparedPath(const std::filesystem::path& file)
{
    // Absolute, so that SQLite never takes it for ":memory:" or a URI.
    const auto path = std::filesystem::absolute(file);
    std::error_code failure;
    std::filesystem::create_directories(path.parent_path(), failure);
    if (failure)
        throw Error(path.string(), "cannot create the store's folder: " + failure.message());
    return path.string();
}

StringTable loadStrings(const Database& database, std::string_view kind)
{
    std::vector<std::string> blobs;
    Statement chunks(database, "SELECT chunk, strings FROM catalog WHERE kind = ? ORDER BY chunk");
    for (chunks.with(kind); chunks.step();) {
        if (chunks.integer(0) != std::ssize(blobs))
            throw DamagedBlob("test names are missing");
        blobs.emplace_back(chunks.bytes(1));
    }
    return decodeChunksOfStrings(blobs);
}

/// Calls `visit` with a column's number and each of its chunks in order, for several columns at
/// once.
void forEachChunk(const Database& database, const RunInfo& run,
                  const std::function<void(std::size_t, std::string_view)>& visit)
{
    std::vector<std::vector<std::string>> blobs;
    Statement chunks(database, "SELECT attempts FROM chunks JOIN columns ON column_id = id"
                               " WHERE run = ? AND name = ? ORDER BY chunk");
    for (const ColumnSummary& column : run.columns) {
        blobs.emplace_back();
        for (chunks.with(raw(run.id), column.name); chunks.step();)
            blobs.back().emplace_back(chunks.bytes(0));
    }
    reportingDamage(database, [&] {
        forEachInParallel(blobs.size(), [&](std::size_t column) {
            for (const std::string& blob : blobs[column])
                visit(column, blob);
        });
    });
}

} // namespace

Store::Store(const std::filesystem::path& file) : m_database(preparedPath(file))
{
    prepareSchema(m_database);
}

std::vector<RunInfo> Store::runs() const
{
    std::vector<RunInfo> found;
    Statement rows(
        m_database,
        "SELECT runs.id, runs.name, revision, source, imported_at, columns.id,"
        " columns.name, pass, fail, error, skip, xfail, xpass, flaky, project, project_basis"
        " FROM runs LEFT JOIN columns ON run = runs.id ORDER BY runs.id, columns.name");
    while (rows.step()) {
        if (const RunId id{rows.integer(0)}; found.empty() || found.back().id != id) {
            found.push_back({id,
                             std::string(rows.bytes(1)),
                             std::string(rows.bytes(2)),
                             std::string(rows.bytes(3)),
                             rows.integer(4),
                             {},
                             std::string(rows.bytes(14)),
                             static_cast<ProjectBasis>(rows.integer(15))});
        }
        if (rows.integer(5) == 0)
            continue;
        ColumnSummary column{std::string(rows.bytes(6))};
        int field = 7;
        for (const Outcome outcome : reportedOutcomes)
            column.counts[outcome] = static_cast<std::size_t>(rows.integer(field++));
        found.back().columns.push_back(std::move(column));
    }
    return found;
}

std::optional<RunInfo> Store::findRun(std::string_view name) const
{
    const auto all = runs();
    const auto found = std::ranges::find(all, name, &RunInfo::name);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

std::string Store::projectOf(const RunInfo& run) const
{
    Statement row(m_database, "SELECT project FROM runs WHERE id = ?");
    return row.with(raw(run.id)).step() ? std::string(row.bytes(0)) : run.project;
}

std::vector<RunInfo> Store::runsBeside(const RunInfo& run) const
{
    auto all = runs();
    std::erase_if(all, [project = projectOf(run)](auto& one) { return one.project != project; });
    return all;
}

RunInfo Store::runNamed(const std::string& name) const
{
    std::vector<std::string> names;
    for (const RunInfo& run : runs()) {
        if (run.name == name)
            return run;
        names.push_back(run.name);
    }
    throw Error(m_database.path(), "no run \"" + name + "\"; "
                                       + (names.empty() ? "import some results first"
                                                        : "there are: " + joined(names, ", ")));
}

TestCatalog Store::loadCatalog() const
{
    return reportingDamage(m_database, [&] {
        return TestCatalog(loadStrings(m_database, "groups"), loadStrings(m_database, "tests"));
    });
}

RunTexts Store::loadTexts(RunId run) const
{
    return reportingDamage(m_database, [&] {
        Statement row(m_database, "SELECT texts FROM run_texts WHERE run = ?");
        if (!row.with(raw(run)).step())
            throw DamagedBlob("a run's names and messages are missing");
        return decodeTexts(row.bytes(0));
    });
}

RunFacts Store::loadFacts(RunId run) const
{
    Statement row(m_database, "SELECT facts FROM run_facts WHERE run = ?");
    if (!row.with(raw(run)).step())
        return {};
    return reportingDamage(m_database, [&] { return decodeFacts(row.bytes(0)); });
}

Run Store::loadRun(const RunInfo& info) const
{
    Run run{info, loadTexts(info.id), {}, loadFacts(info.id)};
    for (const ColumnSummary& summary : info.columns)
        run.columns.emplace_back(summary.name);
    forEachChunk(m_database, info, [&](std::size_t column, std::string_view blob) {
        run.columns[column].add(decodeAttempts(blob, run.texts, AttemptFields::ForVerdicts),
                                run.texts.reports);
    });
    return run;
}

RunRecords Store::loadRecords(const RunInfo& info) const
{
    RunRecords records{loadTexts(info.id), {}, loadFacts(info.id)};
    std::vector<std::vector<Attempt>*> columns;
    columns.reserve(info.columns.size());
    for (const ColumnSummary& summary : info.columns)
        columns.push_back(&records.columns[summary.name]);
    forEachChunk(m_database, info, [&](std::size_t column, std::string_view blob) {
        const auto some = decodeAttempts(blob, records.texts);
        columns[column]->insert(columns[column]->end(), some.begin(), some.end());
    });
    return records;
}

StringTable Store::loadDetails(RunId run, const ReportInfo& report) const
{
    Statement rows(m_database, "SELECT strings FROM details WHERE run = ? AND report_digest = ?"
                               " ORDER BY first_detail");
    StringTable details = tableWithEmptyString();
    for (rows.with(raw(run), report.digest); rows.step();)
        reportingDamage(m_database, [&] { appendDecodedStrings(rows.bytes(0), details); });
    return details;
}

bool Store::holds(RunId run) const
{
    return Statement(m_database, "SELECT 1 FROM runs WHERE id = ?").with(raw(run)).step();
}

std::vector<AttemptDetail> Store::loadAttempts(const Run& run, std::string_view column,
                                               TestId test) const
{
    const auto consistent = snapshot();
    // Not run.texts: a late shard may have been added since the run was loaded.
    CellReader reader(*this, run.info);
    return reader.detailsOf(std::string(column), test);
}

} // namespace crosshatch
