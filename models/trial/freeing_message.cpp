#include "models/trial/freeing_message.h"

#include "models/domain/clock.h"
#include "models/domain/text.h"

#include <algorithm>
#include <set>

namespace crosshatch {

std::vector<std::string> freeingMessage(const Trial& trial, const TrialResults& results,
                                        const TrialVerdict& verdict,
                                        std::span<const std::size_t> freed)
{
    constexpr std::size_t mostListed = 40;
    std::set<std::string> columns;
    std::set<std::string> days;
    std::size_t fewestTries = SIZE_MAX;
    std::vector<std::string> items;
    for (const std::size_t number : freed) {
        const TrialCell& cell = trial.cells[number];
        columns.insert(cell.key.column);
        days.insert(dateOf(verdict.cells[number].triedAt));
        fewestTries = std::min(fewestTries, verdict.cells[number].tries);
        if (items.size() < mostListed)
            items.push_back("- " + cell.nodeId() + " on " + cell.key.column);
    }
    if (freed.size() > items.size())
        items.push_back("- and " + std::to_string(freed.size() - items.size()) + " more");
    const auto devices = joined(columns, ", ");
    std::vector<std::string> paragraphs{
        "Re-enable " + counted(freed.size(), "test")
            + (columns.size() <= 3 ? " on " + devices : ""),
        "These tests passed without their skips on " + devices + ", each in "
            + (fewestTries == 1 ? "" : "all of ") + triesInWords(fewestTries) + ", in a trial on "
            + joined(days, " and ") + " at "
            + (trial.commit.empty() ? "the working tree of the run " + trial.run
                                    : trial.commit.substr(0, 12))
            + ". With the skips in place, the same machine skipped them or expected them to fail.",
        "The trial had " + counted(trial.cells.size(), "cell") + ": " + verdict.tally() + "."};
    for (const std::string& machine : results.machines)
        paragraphs.push_back("Machine: " + machine);
    paragraphs.insert(paragraphs.end(), items.begin(), items.end());
    return paragraphs;
}

} // namespace crosshatch
