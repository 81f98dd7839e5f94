#include "importers/skips/site_scan.h"

#include "importers/skips/known_names.h"
#include "importers/skips/lists/list_reader.h"
#include "importers/skips/module_sites.h"
#include "importers/skips/patches/patch_sites.h"
#include "importers/skips/python/walk.h"
#include "models/domain/list_rules.h"

#include <algorithm>
#include <numeric>
#include <tuple>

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

auto placeKey(const Location& at)
{
    return std::tuple(!at.file->inRepository, std::string_view(at.file->path), at.begin);
}

/// A place that was found for several reasons is one site, which acts when any of them does.
void absorb(DeclaredSite& site, const DeclaredSite& again)
{
    if (site.gate.condition.isNever())
        site.gate = again.gate;
    else if (site.kind == again.kind && site.gate.effect == again.gate.effect)
        site.gate.condition = site.gate.condition || again.gate.condition;
    if (site.kind == again.kind && site.target != again.target && !site.target.ends_with("…"))
        site.target += ", …";
}

} // namespace

Ledger scanSites(const SourceTrees& trees, std::size_t tree, const std::vector<std::string>& paths,
                 const std::stop_token& stop)
{
    python::Project project(trees, isKnownName);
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

Ledger mergedLedger(std::vector<Ledger> parts)
{
    Ledger all;
    std::vector<DeclaredSite*> sites;
    for (Ledger& part : parts) {
        for (DeclaredSite& site : part.sites)
            sites.push_back(&site);
        std::ranges::move(part.faults, std::back_inserter(all.faults));
        for (Diagnostic& warning : part.warnings) {
            if (std::ranges::count(all.warnings, warning) == 0)
                all.warnings.push_back(std::move(warning));
        }
    }
    // An override is also a DecorateInfo, but says more about itself.
    std::ranges::stable_sort(sites, {}, [](const DeclaredSite* site) {
        return std::pair(placeKey(site->location), site->kind != "op-override");
    });
    all.sites.reserve(sites.size());
    for (DeclaredSite* site : sites) {
        if (!all.sites.empty() && placeKey(all.sites.back().location) == placeKey(site->location))
            absorb(all.sites.back(), *site);
        else
            all.sites.push_back(std::move(*site));
    }
    std::ranges::sort(all.warnings, {}, &Diagnostic::where);
    return all;
}

} // namespace crosshatch
