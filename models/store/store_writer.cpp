#include "models/store/store_writer.h"

#include "models/domain/parallel.h"
#include "models/store/facts_codec.h"

#include <algorithm>

namespace crosshatch {
namespace {

const Database& patient(Database& database, const std::function<bool()>& keepWaiting)
{
    database.setWaitHandler(keepWaiting);
    return database;
}

struct PackedChunk {
    std::span<const Attempt> attempts;
    OutcomeCounts counts;
    std::string blob;
};

std::uint32_t chunkOf(const Attempt& attempt)
{
    return raw(attempt.test) / testsPerChunk;
}

std::vector<PackedChunk> packChunks(std::span<const Attempt> attempts,
                                    std::span<const ReportInfo> reports)
{
    std::vector<PackedChunk> chunks;
    while (!attempts.empty()) {
        const auto end = std::ranges::upper_bound(attempts, chunkOf(attempts.front()), {}, chunkOf);
        chunks.push_back({{attempts.begin(), end}});
        attempts = {end, attempts.end()};
    }
    forEachInParallel(chunks.size(), [&](std::size_t at) {
        chunks[at].counts = countVerdicts(chunks[at].attempts, reports);
        chunks[at].blob = encodeAttempts(chunks[at].attempts);
    });
    return chunks;
}

} // namespace

StoreWriter::StoreWriter(Store& store, const std::function<bool()>& keepWaiting)
try : m_database(patient(store.m_database, keepWaiting)),
    m_transaction(m_database, Transaction::Mode::Write), m_catalog(store.loadCatalog()),
    m_savedGroups(m_catalog.groups().size()), m_savedTests(m_catalog.tests().size()) {
} catch (const Error&) {
    // Giving up the wait looks like a locked store.
    if (keepWaiting && !keepWaiting())
        throw Cancelled();
}

RunId StoreWriter::createRun(const std::string& name, const std::string& source)
{
    Statement(m_database, "INSERT INTO runs (name, revision, source, imported_at, project_basis)"
                          " VALUES (?, '', ?, unixepoch(), ?)")
        .with(name, source, std::int64_t{raw(ProjectBasis::Unknown)})
        .step();
    return RunId{m_database.integer("SELECT last_insert_rowid()")};
}

void StoreWriter::renameRun(RunId run, const std::string& name)
{
    Statement(m_database, "UPDATE runs SET name = ? WHERE id = ?").with(name, raw(run)).step();
}

void StoreWriter::setCommit(RunId run, const std::string& commit)
{
    Statement(m_database, "UPDATE runs SET revision = ? WHERE id = ?")
        .with(commit, raw(run))
        .step();
}

void StoreWriter::removeRun(RunId run)
{
    Statement(m_database, "DELETE FROM runs WHERE id = ?").with(raw(run)).step();
}

void StoreWriter::addDetails(RunId run, const std::string& reportDigest,
                             std::span<const DetailBlock> blocks)
{
    // Equal digests mean equal tracebacks, so a repeated report needs no second copy.
    Statement insert(m_database, "INSERT OR IGNORE INTO details VALUES (?, ?, ?, ?)");
    for (const DetailBlock& block : blocks)
        insert.with(raw(run), reportDigest, raw(block.first), Blob{block.blob}).step();
}

void StoreWriter::saveRecords(RunId run, const RunRecords& records)
{
    Statement(m_database, "INSERT OR REPLACE INTO run_texts VALUES (?, ?)")
        .with(raw(run), Blob{encodeTexts(records.texts)})
        .step();
    Statement(m_database, "INSERT OR REPLACE INTO run_facts VALUES (?, ?)")
        .with(raw(run), Blob{encodeFacts(records.facts)})
        .step();
    Statement(m_database, "DELETE FROM columns WHERE run = ?").with(raw(run)).step();
    for (const auto& [name, attempts] : records.columns)
        saveColumn(run, name, attempts, records.texts.reports);
}

void StoreWriter::commit()
{
    saveStrings("groups", m_catalog.groups(), m_savedGroups);
    saveStrings("tests", m_catalog.tests(), m_savedTests);
    m_transaction.commit();
}

void StoreWriter::saveColumn(RunId run, const std::string& name, std::span<const Attempt> attempts,
                             std::span<const ReportInfo> reports)
{
    const auto chunks = packChunks(attempts, reports);
    const auto count = [&](Outcome outcome) {
        std::size_t sum = 0;
        for (const PackedChunk& chunk : chunks)
            sum += chunk.counts[outcome];
        return static_cast<std::int64_t>(sum);
    };
    Statement(m_database, "INSERT INTO columns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)")
        .with(raw(run), name, count(Outcome::Pass), count(Outcome::Fail), count(Outcome::Error),
              count(Outcome::Skip), count(Outcome::XFail), count(Outcome::XPass),
              count(Outcome::Flaky))
        .step();
    const auto column = m_database.integer("SELECT last_insert_rowid()");

    Statement insert(m_database, "INSERT INTO chunks VALUES (?, ?, ?)");
    for (const PackedChunk& chunk : chunks)
        insert.with(column, chunkOf(chunk.attempts.front()), Blob{chunk.blob}).step();
}

void StoreWriter::saveStrings(std::string_view kind, const StringTable& table,
                              std::uint32_t alreadySaved)
{
    if (table.size() == alreadySaved)
        return;
    const auto first = alreadySaved / testsPerChunk;
    std::vector<std::string> blobs((table.size() - 1) / testsPerChunk + 1 - first);
    forEachInParallel(blobs.size(), [&](std::size_t at) {
        const auto begin = static_cast<std::uint32_t>(first + at) * testsPerChunk;
        blobs[at] = encodeStrings(table, begin, std::min(begin + testsPerChunk, table.size()));
    });
    Statement insert(m_database, "INSERT OR REPLACE INTO catalog VALUES (?, ?, ?)");
    for (auto chunk = first; const std::string& blob : blobs)
        insert.with(kind, chunk++, Blob{blob}).step();
}

} // namespace crosshatch
