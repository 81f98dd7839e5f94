#include "models/projects/prune_rules.h"

#include <algorithm>

namespace crosshatch {

std::vector<RunInfo> runsToPrune(std::vector<RunInfo> runs, const PruneRules& rules,
                                 std::int64_t now)
{
    // Of each project, or a busy one would push out all runs of the others.
    std::map<std::string, std::size_t> seen;
    std::set<RunId> newest;
    for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
        if (++seen[run->project] <= rules.keepNewest.value_or(0))
            newest.insert(run->id);
    }
    std::erase_if(runs, [&](const RunInfo& run) { return newest.contains(run.id); });
    if (rules.olderThan) {
        const auto oldestKept = now - rules.olderThan->count();
        std::erase_if(runs, [&](const RunInfo& run) { return run.importedAt >= oldestKept; });
    }
    if (rules.among) {
        std::erase_if(runs, [&](const RunInfo& run) {
            return std::ranges::count(*rules.among, run.name) == 0;
        });
    }
    return runs;
}

} // namespace crosshatch
