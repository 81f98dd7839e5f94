#include "models/store/store.h"

#include "models/domain/error.h"
#include "models/domain/text.h"
#include "models/store/blob_codec.h"
#include "models/store/byte_stream.h"
#include "models/store/facts_codec.h"
#include "models/store/schema.h"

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

template <typename Decode>
auto decoding(const Database& database, Decode decode)
{
    try {
        return decode();
    } catch (const DamagedBlob& damage) {
        throw Error(database.path(), std::string("the store is damaged: ") + damage.what());
    }
}

StringTable loadStrings(const Database& database, std::string_view kind)
{
    StringTable table;
    Statement chunks(database, "SELECT chunk, strings FROM catalog WHERE kind = ? ORDER BY chunk");
    for (chunks.with(kind); chunks.step();) {
        if (chunks.integer(0) * testsPerChunk != table.size())
            throw DamagedBlob("test names are missing");
        appendDecodedStrings(chunks.bytes(1), table);
    }
    return table;
}

} // namespace

Store::Store(const std::filesystem::path& file) : m_database(preparedPath(file))
{
    prepareSchema(m_database);
}

std::vector<RunInfo> Store::runs() const
{
    std::vector<RunInfo> found;
    Statement rows(m_database,
                   "SELECT runs.id, runs.name, revision, source, imported_at, columns.id,"
                   " columns.name, pass, fail, error, skip, xfail, xpass, flaky"
                   " FROM runs LEFT JOIN columns ON run = runs.id ORDER BY runs.id, columns.name");
    while (rows.step()) {
        if (const RunId id{rows.integer(0)}; found.empty() || found.back().id != id) {
            found.push_back({id, std::string(rows.bytes(1)), std::string(rows.bytes(2)),
                             std::string(rows.bytes(3)), rows.integer(4)});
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
    return decoding(m_database, [&] {
        return TestCatalog(loadStrings(m_database, "groups"), loadStrings(m_database, "tests"));
    });
}

RunTexts Store::loadTexts(RunId run) const
{
    return decoding(m_database, [&] {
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
    return decoding(m_database, [&] { return decodeFacts(row.bytes(0)); });
}

Run Store::loadRun(const RunInfo& info) const
{
    Run run{info, loadTexts(info.id), {}, loadFacts(info.id)};
    for (const ColumnSummary& summary : info.columns) {
        Column& column = run.columns.emplace_back(summary.name);
        forEachChunk(info.id, summary.name, run.texts,
                     [&](auto attempts) { column.add(attempts, run.texts.reports); });
    }
    return run;
}

RunRecords Store::loadRecords(const RunInfo& info) const
{
    RunRecords records{loadTexts(info.id), {}, loadFacts(info.id)};
    for (const ColumnSummary& summary : info.columns) {
        auto& all = records.columns[summary.name];
        forEachChunk(info.id, summary.name, records.texts,
                     [&](auto some) { all.insert(all.end(), some.begin(), some.end()); });
    }
    return records;
}

StringTable Store::loadDetails(RunId run, const ReportInfo& report) const
{
    Statement rows(m_database, "SELECT strings FROM details WHERE run = ? AND report_digest = ?"
                               " ORDER BY first_detail");
    StringTable details = tableWithEmptyString();
    for (rows.with(raw(run), report.digest); rows.step();)
        decoding(m_database, [&] { appendDecodedStrings(rows.bytes(0), details); });
    return details;
}

std::vector<AttemptDetail> Store::loadAttempts(const Run& run, std::string_view column,
                                               TestId test) const
{
    const auto consistent = snapshot();
    // Not run.texts: a late shard may have been added since the run was loaded.
    if (std::ranges::count(runs(), run.info.id, &RunInfo::id) == 0)
        throw Error(run.info.name, "this run was deleted, or replaced by a later import; open it again");
    const RunTexts texts = loadTexts(run.info.id);

    Statement row(m_database, "SELECT attempts FROM chunks JOIN columns ON column_id = id"
                              " WHERE run = ? AND name = ? AND chunk = ?");
    if (!row.with(raw(run.info.id), column, raw(test) / testsPerChunk).step())
        return {};
    auto attempts = decoding(m_database, [&] { return decodeAttempts(row.bytes(0), texts); });
    std::erase_if(attempts, [&](const Attempt& attempt) { return attempt.test != test; });
    std::ranges::stable_sort(attempts, {}, [&](const Attempt& attempt) {
        const ReportInfo& report = texts.reports[raw(attempt.report)];
        return std::tuple(report.job.attempt, report.job.id, report.startedAt);
    });

    std::vector<AttemptDetail> details;
    for (const Attempt& attempt : attempts) {
        if (isOutranked(attempt, attempts, texts.reports))
            continue;
        const ReportInfo& report = texts.reports[raw(attempt.report)];
        details.push_back({attempt.outcome, attempt.retried, attempt.milliseconds, report.path,
                           std::string(texts.messages[raw(attempt.message)]),
                           loadDetail(run.info.id, report, attempt.detail), report.job.name});
    }
    return details;
}

void Store::forEachChunk(RunId run, std::string_view column, const RunTexts& texts,
                         const std::function<void(std::span<const Attempt>)>& visit) const
{
    Statement chunks(m_database, "SELECT attempts FROM chunks JOIN columns ON column_id = id"
                                 " WHERE run = ? AND name = ? ORDER BY chunk");
    for (chunks.with(raw(run), column); chunks.step();)
        visit(decoding(m_database, [&] { return decodeAttempts(chunks.bytes(0), texts); }));
}

std::string Store::loadDetail(RunId run, const ReportInfo& report, DetailId detail) const
{
    if (detail == DetailId{})
        return {};
    Statement row(m_database, "SELECT first_detail, strings FROM details"
                              " WHERE run = ? AND report_digest = ? AND first_detail <= ?"
                              " ORDER BY first_detail DESC LIMIT 1");
    return decoding(m_database, [&] {
        StringTable block;
        if (row.with(raw(run), report.digest, raw(detail)).step())
            appendDecodedStrings(row.bytes(1), block);
        const auto position = raw(detail) - static_cast<std::uint32_t>(row.integer(0));
        if (position >= block.size())
            throw DamagedBlob("a traceback is missing");
        return std::string(block[position]);
    });
}

} // namespace crosshatch
