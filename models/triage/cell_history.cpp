#include "models/triage/cell_history.h"

#include <set>

namespace crosshatch {
namespace {

void findRedStretch(CellHistory& history)
{
    for (auto at = history.current ? *history.current + 1 : history.entries.size(); at-- > 0;) {
        const Outcome outcome = history.entries[at].outcome;
        if (isRed(outcome)) {
            history.firstRed = at;
        } else if (history.firstRed && outcome != Outcome::Absent) {
            history.beforeRed = at;
            return;
        }
    }
}

void countUnsteadyRuns(CellHistory& history)
{
    std::vector<const HistoryEntry*> ran;
    std::set<std::string_view> passedAt;
    for (const HistoryEntry& entry : history.entries) {
        if (isRed(entry.outcome) || isGreen(entry.outcome))
            ran.push_back(&entry);
        if (isGreen(entry.outcome) && !entry.commit.empty())
            passedAt.insert(entry.commit);
    }
    history.ran = ran.size();
    for (std::size_t at = 0; at < ran.size(); ++at) {
        const bool isLone = at > 0 && at + 1 < ran.size() && isGreen(ran[at - 1]->outcome)
                            && isGreen(ran[at + 1]->outcome);
        if (ran[at]->outcome == Outcome::Flaky
            || (isRed(ran[at]->outcome) && (isLone || passedAt.contains(ran[at]->commit))))
            ++history.unsteady;
    }
}

} // namespace

void analyseHistory(CellHistory& history)
{
    findRedStretch(history);
    countUnsteadyRuns(history);
}

} // namespace crosshatch
