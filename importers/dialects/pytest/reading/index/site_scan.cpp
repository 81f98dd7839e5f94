#include "importers/dialects/pytest/reading/index/python_reader.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/walk.h"

#include <algorithm>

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
    python::Project project(trees, isKnownToMechanisms);
    Ledger ledger;
    SkipLists lists;
    readLists(project, tree, paths, lists, stop);
    addEntries(std::move(lists), ledger);
    for (const std::string& path : paths) {
        project.renewBudget(stop);
        const bool isPatch = tree == 0 && isPatchFile(path);
        const auto file = isPatch || path.ends_with(".py") ? project.read(tree, path) : nullptr;
        if (file && isPatch)
            addPatchSites(project, file, ledger);
        else if (const auto* module =
                     file && mayDeclareSites(file->text) ? project.load(tree, path) : nullptr)
            addDeclaredSites(rootOf(*module), ledger);
    }
    ledger.warnings = project.warnings();
    std::vector<Ledger> parts;
    parts.push_back(std::move(ledger));
    return mergedLedger(std::move(parts));
}

} // namespace crosshatch
