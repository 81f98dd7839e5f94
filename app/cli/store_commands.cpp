#include "app/cli/chosen_cells.h"
#include "app/cli/commands.h"
#include "app/usecases/runs/store_upkeep.h"
#include "models/domain/text.h"

#include <charconv>
#include <ostream>

namespace crosshatch {
namespace {

/// "30d", "12h", "4w"; days if it has no unit.
std::chrono::seconds parsePruneAge(const std::string& text)
{
    const std::map<std::string, std::int64_t> hours{
        {"h", 1},    {"hour", 1},  {"hours", 1}, {"", 24},      {"d", 24},
        {"day", 24}, {"days", 24}, {"w", 168},   {"week", 168}, {"weeks", 168}};
    std::uint32_t count = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), count);
    const auto unit = hours.find(lowered(trimmed(end)));
    if (failure != std::errc() || unit == hours.end())
        throw Error("--older-than", "\"" + text + "\" is not an age such as 12h, 30d or 4w");
    return std::chrono::hours(count * unit->second);
}

std::string inMegabytes(std::uintmax_t bytes)
{
    const auto tenths = (bytes + 50'000) / 100'000;
    return std::to_string(tenths / 10) + "." + std::to_string(tenths % 10) + " MB";
}

void storePathCommand(const Options& options, const Console& console)
{
    console.out << storeOf(options).string() << '\n';
}

void storeCheckCommand(const Options& options, const Console& console)
{
    const auto store = storeOf(options);
    const StoreHealth health = checkStore(store);
    for (const Diagnostic& damage : health.damage)
        console.say(damage.text());
    if (!health.damage.empty()) {
        throw Error(
            store.string(),
            "the store is damaged; `crosshatch store rescue NEW-FILE` saves what can be read");
    }
    console.out << printable(store.string()) << ": sound; version " << health.version << ", "
                << counted(health.runs, "run") << ", " << counted(health.notes, "note") << '\n';
}

void storeBackupCommand(const Options& options, const Console& console)
{
    console.out << backUpStore(storeOf(options), options.output).string() << '\n';
}

void storeRescueCommand(const Options& options, const Console& console)
{
    const Rescued rescued = rescueStore(storeOf(options), options.output);
    console.warn(rescued.losses);
    console.out << printable(options.output.string()) << ": saved "
                << counted(rescued.notes, "note") << " and " << counted(rescued.runs.size(), "run")
                << '\n';
}

void storePruneCommand(const PruneRules& rules, const Options& options, const Console& console)
{
    const Pruned pruned = pruneStore(storeOf(options), rules);
    console.warn(pruned.warnings);
    for (const std::string& run : pruned.removed)
        console.out << (rules.isDryRun ? "would remove " : "removed ") << printable(run) << '\n';
    console.out << counted(pruned.kept, "run") << " kept";
    if (!rules.isDryRun)
        console.out << "; " << inMegabytes(pruned.bytesAfter) << ", from "
                    << inMegabytes(pruned.bytesBefore);
    console.out << '\n';
}

} // namespace

void declareStoreCommands(const Command& program)
{
    const Command store = program.add("store", "Look after the store");
    store.add("path", "Print where the store is", storePathCommand);
    store.add("check", "Read all of the store, and report any damage", storeCheckCommand);
    store.add("backup", "Copy the store, even while it is in use", storeBackupCommand)
        .text("file", store.options().output, "A new file, or a folder. Default: beside the store",
              "PATH");
    auto& rules = store.settings<PruneRules>();
    const Command prune =
        store.add("prune", "Remove old runs, keep all notes, and give the space back",
                  std::bind_front(storePruneCommand, std::cref(rules)));
    prune.number("--keep", rules.keepNewest, "Keep the newest N runs of each project", "N");
    prune.value(
        "--older-than", [&](const std::string& age) { rules.olderThan = parsePruneAge(age); },
        "Remove only runs imported longer ago than this, such as 12h, 30d or 4w", "AGE");
    prune.flag("--dry-run", rules.isDryRun, "Only say what would be removed");
    store.add("rescue", "Make a new store of what can be read in a damaged one", storeRescueCommand)
        .text("file", store.options().output, "The new store", "FILE")
        .required();
}

} // namespace crosshatch
