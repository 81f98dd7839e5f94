#include "models/store/mending.h"

#include "models/store/blob_codec.h"
#include "models/store/byte_stream.h"
#include "models/store/store_faults.h"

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

} // namespace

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

} // namespace crosshatch
