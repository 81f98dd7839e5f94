#include "app/usecases/runs/store_upkeep.h"

#include "app/usecases/results/notes.h"
#include "models/domain/clock.h"
#include "models/domain/text.h"
#include "models/store/backup.h"
#include "models/store/note_table.h"
#include "models/store/project_table.h"
#include "models/store/pruning.h"
#include "models/store/schema.h"
#include "models/store/store_faults.h"
#include "models/store/verification.h"

#include <unistd.h>

#include <algorithm>
#include <ctime>

namespace crosshatch {
namespace {

namespace fs = std::filesystem;

std::string existingStore(const fs::path& storeFile)
{
    if (std::error_code failure; !fs::is_regular_file(storeFile, failure))
        throw Error(storeFile.string(), "there is no store here");
    return fs::absolute(storeFile).string();
}

void checkContents(const Store& store, StoreHealth& health, const std::stop_token& stop)
{
    const auto attempt = [&](const std::string& part, const std::function<void()>& read) {
        try {
            read();
            return true;
        } catch (const Error& error) {
            health.damage.push_back({part, damageIn(error, store.database().path())});
            store.database().keepUntouched();
            return false;
        }
    };
    const auto consistent = store.snapshot();
    std::vector<RunInfo> runs;
    TestCatalog catalog;
    attempt("notes", [&] { health.notes = loadNotes(store.database()).size(); });
    attempt("projects", [&] { loadProjects(store.database()); });
    attempt("runs", [&] { health.runs = (runs = store.runs()).size(); });
    if (!attempt("test names", [&] { catalog = verifiedCatalog(store); }))
        return;
    for (const RunInfo& run : runs) {
        throwIfStopped(stop);
        attempt("run " + run.name, [&] {
            std::size_t lost = 0;
            for (const LostTracebacks& loss : verifyRun(store, run, catalog))
                lost += loss.lost;
            if (lost > 0)
                throw Error(counted(lost, "traceback") + " cannot be read");
        });
    }
}

std::uintmax_t bytesInUse(const Database& database)
{
    return static_cast<std::uintmax_t>(database.integer("PRAGMA page_count")
                                       * database.integer("PRAGMA page_size"));
}

} // namespace

StoreHealth checkStore(const fs::path& storeFile, const std::stop_token& stop)
{
    const Database database(existingStore(storeFile));
    StoreHealth health;
    try {
        health.version = storeVersionOf(database);
        for (std::string& damage : structuralDamage(database))
            health.damage.push_back({"file", std::move(damage)});
        if (health.version == currentStoreVersion()) {
            checkContents(Store(storeFile), health, stop);
        } else if (health.version > 0) {
            const UnfinishedStore copy(fs::temp_directory_path()
                                       / ("crosshatch-" + std::to_string(getpid())));
            copyDatabase(database, copy.path());
            migrateCopy(Database(copy.path()), currentStoreVersion());
            checkContents(Store(copy.path()), health, stop);
        }
    } catch (const DamagedStore& error) {
        health.damage.push_back({"file", damageIn(error, database.path())});
    }
    if (!health.damage.empty())
        database.keepUntouched();
    return health;
}

fs::path backUpStore(const fs::path& storeFile, const fs::path& target)
{
    const Database database(existingStore(storeFile));
    storeVersionOf(database);
    auto backup = target;
    if (target.empty() || fs::is_directory(target)) {
        const std::time_t now = secondsNow();
        std::tm local{};
        std::array<char, 16> today{};
        std::strftime(today.data(), today.size(), "%F", localtime_r(&now, &local));
        backup = unusedBackupPath(target.empty() ? storeFile : target / storeFile.filename(),
                                  today.data());
    }
    writeBackup(database, backup);
    return backup;
}

Rescued rescueStore(const fs::path& storeFile, const fs::path& target, const std::stop_token& stop)
{
    return rescueInto(existingStore(storeFile), target, stop);
}

Pruned pruneStore(const fs::path& storeFile, const PruneRules& rules, const std::stop_token& stop)
{
    if (!rules.keepNewest && !rules.olderThan)
        throw Error("say which runs may go, with --keep, --older-than or both");
    const Store store(existingStore(storeFile));
    Database database(store.database().path());
    prepareSchema(database);
    if (const auto damage = structuralDamage(database); !damage.empty())
        throw DamagedStore(database.path(), damage.front());

    database.setWaitHandler([&] { return !stop.stop_requested(); });
    Transaction transaction(database,
                            rules.isDryRun ? Transaction::Mode::Read : Transaction::Mode::Write);
    const auto all = store.runs();
    const auto doomed = runsToPrune(all, rules, secondsNow());
    Pruned pruned{.kept = all.size() - doomed.size(), .bytesBefore = bytesInUse(database)};
    std::ranges::transform(doomed, std::back_inserter(pruned.removed), &RunInfo::name);
    if (rules.isDryRun)
        return pruned;

    keepNotesWithout(database, all, doomed, stop);
    removeRuns(database, doomed);
    transaction.commit();
    try {
        compactStore(database);
    } catch (const Error& error) {
        pruned.warnings.push_back(
            {"the space is free for later imports, but was not given back", error.what()});
    }
    pruned.bytesAfter = bytesInUse(database);
    return pruned;
}

} // namespace crosshatch
