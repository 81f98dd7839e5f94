#include "models/store/verification.h"

#include "models/domain/text.h"
#include "models/store/blob_codec.h"
#include "models/store/byte_stream.h"
#include "models/store/store_faults.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::size_t cellsIn(const OutcomeCounts& counts)
{
    std::size_t cells = 0;
    for (const Outcome outcome : reportedOutcomes)
        cells += counts[outcome];
    return cells;
}

LostTracebacks readTracebacks(const Database& database, RunId run, const std::string& digest,
                              std::uint32_t lastUsed)
{
    LostTracebacks found{digest, 0, tableWithEmptyString()};
    const auto fillUpTo = [&](std::int64_t end) {
        for (; found.mended.size() < std::min<std::int64_t>(end, lastUsed + 1LL); ++found.lost)
            found.mended.append("(This traceback was lost when the store was damaged.)");
    };
    Statement blocks(database, "SELECT first_detail, strings FROM details"
                               " WHERE run = ? AND report_digest = ? ORDER BY first_detail");
    for (blocks.with(raw(run), digest); blocks.step();) {
        fillUpTo(blocks.integer(0));
        try {
            if (blocks.integer(0) == found.mended.size())
                appendDecodedStrings(blocks.bytes(1), found.mended);
        } catch (const DamagedBlob&) {
            // The gap is counted when it is filled.
            continue;
        }
    }
    fillUpTo(lastUsed + 1LL);
    return found;
}

} // namespace

std::vector<std::string> structuralDamage(const Database& database)
{
    std::vector<std::string> damage;
    try {
        for (const std::string& text : database.texts("PRAGMA integrity_check(5)")) {
            for (const auto line : split(text, "\n")) {
                if (line != "ok" && !line.starts_with("***"))
                    damage.emplace_back(line);
            }
        }
        for (const auto& table :
             database.texts("SELECT DISTINCT \"table\" FROM pragma_foreign_key_check"))
            damage.push_back("rows of " + table + " belong to something that is missing");
    } catch (const DamagedStore& fault) {
        damage.push_back(damageIn(fault, database.path()));
    }
    if (!damage.empty())
        database.keepUntouched();
    return damage;
}

TestCatalog verifiedCatalog(const Store& store)
{
    TestCatalog catalog = store.loadCatalog();
    for (std::uint32_t test = 0; test < catalog.tests().size(); ++test) {
        if (catalog.tests()[test].size() < sizeof(GroupId)
            || raw(catalog.groupOf(TestId{test})) >= catalog.groups().size())
            throw DamagedStore(store.database().path(), "names of files and classes are missing");
    }
    return catalog;
}

std::vector<LostTracebacks> verifyRun(const Store& store, const RunInfo& run,
                                      const TestCatalog& catalog)
{
    const Database& database = store.database();
    const RunRecords records = store.loadRecords(run);
    const auto& reports = records.texts.reports;
    std::vector<std::uint32_t> lastDetail(reports.size());
    for (const ColumnSummary& column : run.columns) {
        const auto& attempts = records.columns.at(column.name);
        if (cellsIn(countVerdicts(attempts, reports)) != cellsIn(column.counts))
            throw DamagedStore(database.path(), "results of " + column.name + " are missing");
        for (const Attempt& attempt : attempts) {
            if (raw(attempt.test) >= catalog.tests().size())
                throw DamagedStore(database.path(), "test names are missing");
            auto& last = lastDetail[raw(attempt.report)];
            last = std::max(last, raw(attempt.detail));
        }
    }
    // A report that went to several columns has its tracebacks once.
    std::map<std::string, std::uint32_t> lastByDigest;
    for (std::size_t report = 0; report < reports.size(); ++report) {
        auto& last = lastByDigest[reports[report].digest];
        last = std::max(last, lastDetail[report]);
    }
    std::vector<LostTracebacks> losses;
    for (const auto& [digest, last] : lastByDigest) {
        if (auto found = readTracebacks(database, run.id, digest, last); found.lost > 0)
            losses.push_back(std::move(found));
    }
    return losses;
}

} // namespace crosshatch
