#include "importers/dialects/pytest/reading/index/python_reader.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/walk.h"

#include <algorithm>
#include <utility>

namespace crosshatch {
namespace {

void addEntries(SkipLists lists, Ledger& ledger)
{
    for (SkipList& list : lists.lists) {
        const auto group = list.function + " " + list.variable + " " + list.key;
        for (ListEntry& entry : list.entries) {
            auto target = list.rules->label(list, entry);
            ledger.sites.push_back({std::move(entry.site), std::move(target), group, std::nullopt,
                                    std::move(entry.note)});
        }
    }
    std::ranges::move(lists.faults, std::back_inserter(ledger.faults));
}

} // namespace

Ledger scanSites(const SourceTrees& trees, std::size_t tree, const std::vector<std::string>& paths,
                 const std::stop_token& stop)
{
    auto project = std::make_unique<python::Project>(trees, isKnownToMechanisms);
    Ledger ledger;
    SkipLists lists;
    readLists(*project, tree, paths, lists, stop);
    addEntries(std::move(lists), ledger);
    // A project holds all that it has parsed. What each in turn imports lives on in the next.
    constexpr std::size_t bytesPerProject = 6'000'000;
    std::unique_ptr<python::Project> previous;
    std::size_t bytes = 0;
    for (const std::string& path : paths) {
        if (bytes > bytesPerProject) {
            std::ranges::copy(project->warnings(), std::back_inserter(ledger.warnings));
            previous = std::exchange(project,
                                     std::make_unique<python::Project>(trees, isKnownToMechanisms));
            bytes = 0;
        }
        project->renewBudget(stop);
        const bool isPatch = tree == 0 && isPatchFile(path);
        const auto file = isPatch || path.ends_with(".py") ? project->read(tree, path) : nullptr;
        if (file && isPatch) {
            addPatchSites(*project, file, ledger);
        } else if (const auto* module =
                       file && mayDeclareSites(file->text) ? project->load(tree, path) : nullptr) {
            addDeclaredSites(rootOf(*module), ledger);
            bytes += file->text.size();
        }
    }
    std::ranges::copy(project->warnings(), std::back_inserter(ledger.warnings));
    std::vector<Ledger> parts;
    parts.push_back(std::move(ledger));
    return mergedLedger(std::move(parts));
}

} // namespace crosshatch
