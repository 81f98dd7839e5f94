#include "models/store/rejudging.h"

#include "models/domain/retries.h"
#include "models/store/blob_codec.h"
#include "models/store/byte_stream.h"
#include "models/store/sqlite.h"

#include <algorithm>

namespace crosshatch {
namespace {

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

} // namespace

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

} // namespace crosshatch
