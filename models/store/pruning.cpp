#include "models/store/pruning.h"

#include "models/store/sqlite.h"

namespace crosshatch {

void removeRuns(const Database& database, std::span<const RunInfo> runs)
{
    // Zeroing the freed pages would take as much room in the log as it is meant to give back.
    database.execute("PRAGMA secure_delete = FAST");
    Statement remove(database, "DELETE FROM runs WHERE id = ?");
    for (const RunInfo& run : runs)
        remove.with(raw(run.id)).step();
    database.execute("DELETE FROM catalog WHERE NOT EXISTS (SELECT * FROM runs)");
}

void compactStore(const Database& database)
{
    if (database.integer("PRAGMA freelist_count") == 0)
        return;
    database.execute("VACUUM");
    database.execute("PRAGMA wal_checkpoint(TRUNCATE)");
}

} // namespace crosshatch
