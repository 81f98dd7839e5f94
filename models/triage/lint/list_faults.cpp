#include "models/triage/lint/list_faults.h"

#include "models/domain/list_rules.h"
#include "models/domain/text.h"
#include "models/triage/lint/site_faults.h"

#include <algorithm>
#include <filesystem>
#include <unordered_map>

namespace crosshatch {
namespace {

using Fault = SiteFault::Kind;

std::string identityOf(const SkipList& list, const ListEntry& entry)
{
    if (list.style() == ListStyle::DeselectList)
        return lowered(entry.name);
    // A qualifier is only the end of the dotted class that a JSON key has.
    const auto text = entry.site.location.text();
    return list.path.ends_with(".json") ? std::string(text.substr(0, text.find('"', 1)))
                                        : entry.name + " " + entry.qualifier;
}

void addRepeats(const SkipList& list, LintFindings& findings)
{
    if (list.style() == ListStyle::OpOverrides || list.style() == ListStyle::MpsRule)
        return;
    std::unordered_map<std::string, const ListEntry*> seen;
    for (const ListEntry& entry : list.entries) {
        const auto [first, isNew] = seen.try_emplace(identityOf(list, entry), &entry);
        const Location& at = entry.site.location;
        const Location& earlier = first->second->site.location;
        if (isNew || entry.name.empty() || SiteKey(earlier) == SiteKey(at))
            continue;
        const bool differs = !list.rules->covers && entry.value && first->second->value
                             && entry.value->text() != first->second->value->text();
        findings.push_back({Fault::Duplicate,
                            at,
                            entry.name + " is also at " + placeSeenFrom(earlier, at)
                                + (differs ? ", whose value this one replaces" : ""),
                            {earlier}});
    }
}

void addCovered(const SkipList& list, const SkipList& wider, LintFindings& findings)
{
    for (const ListEntry& entry : list.entries) {
        const auto cover = std::ranges::find_if(wider.entries, [&](const ListEntry& wide) {
            // Of two that are equal in all, the later one is the copy.
            return list.rules->covers(wide, entry)
                   && SiteKey(wide.site.location) != SiteKey(entry.site.location)
                   && (wide.name.size() != entry.name.size()
                       || (&list != &wider && !isCoveredBy(wide.site.gate, entry.site.gate)))
                   && isCoveredBy(entry.site.gate, wide.site.gate);
        });
        if (cover == wider.entries.end())
            continue;
        const Location& at = entry.site.location;
        findings.push_back({Fault::Shadowed,
                            at,
                            cover->name + " at " + placeSeenFrom(cover->site.location, at)
                                + " already covers all that this names",
                            {cover->site.location}});
    }
}

/// A class is matched by its start, so `TestFoo` also disables the test in `TestFooCPU`.
void addCoveredByClass(const SkipList& list, LintFindings& findings)
{
    std::unordered_multimap<std::string_view, const ListEntry*> byName;
    for (const ListEntry& entry : list.entries)
        byName.emplace(entry.name, &entry);
    for (const ListEntry& entry : list.entries) {
        for (auto [at, end] = byName.equal_range(entry.name); at != end; ++at) {
            const ListEntry& wide = *at->second;
            if (!wide.qualifier.empty() && wide.qualifier != entry.qualifier
                && entry.qualifier.starts_with(wide.qualifier)
                && isCoveredBy(entry.site.gate, wide.site.gate))
                findings.push_back({Fault::Shadowed,
                                    entry.site.location,
                                    placeSeenFrom(wide.site.location, entry.site.location)
                                        + " already covers it: " + wide.qualifier
                                        + " stands for every class that starts so",
                                    {wide.site.location}});
        }
    }
}

void addMarkersInBoth(const SkipList& skips, const SkipList& failures, LintFindings& findings)
{
    std::unordered_map<std::string_view, const Location*> expected;
    for (const ListEntry& entry : failures.entries)
        expected[afterLast(entry.site.location.file->path, '/')] = &entry.site.location;
    for (const ListEntry& entry : skips.entries) {
        if (const auto twin = expected.find(afterLast(entry.site.location.file->path, '/'));
            twin != expected.end())
            findings.push_back({Fault::Duplicate,
                                entry.site.location,
                                "is also in " + failures.path + ", which fails PyTorch's import",
                                {*twin->second}});
    }
}

/// Python keeps the last of two equal keys.
void addRepeatedKey(const SkipList& list, const SkipList& other, LintFindings& findings)
{
    if (!list.table || list.table != other.table || !list.keyed || !other.keyed
        || list.keyed->begin <= other.keyed->begin)
        return;
    findings.push_back({Fault::Duplicate,
                        *list.keyed,
                        "the key " + list.key + " is also at "
                            + placeSeenFrom(*other.keyed, *list.keyed) + ", and replaces its "
                            + counted(other.entries.size(), "name"),
                        {*other.keyed}});
}

/// A key is a path from the list's folder, or from wherever the runner goes for it.
void addMissingFile(const SkipList& list, const std::vector<std::string>& files,
                    LintFindings& findings)
{
    const auto key = std::filesystem::path(replaced(list.key, '\\', '/')).lexically_normal();
    const auto isIt = [&, ending = "/" + key.string()](const std::string& file) {
        return file == key.string() || file.ends_with(ending);
    };
    const auto isBeside = [folder = beforeLast(list.path, '/')](const std::string& file) {
        return file.starts_with(folder) && afterLast(file, '/').starts_with("test");
    };
    // A list with no tests around it is for those of another checkout.
    if (!list.keyed || !list.inRepository || key.string().starts_with("..")
        || std::ranges::any_of(files, isIt) || std::ranges::none_of(files, isBeside))
        return;
    findings.push_back({Fault::MatchesNothing, *list.keyed,
                        "the repository has no file " + list.key + ", so this key does nothing"});
}

/// The runners go through the keys of the common list, and look each up in a platform's.
void addKeysThatCommonLacks(const std::vector<SkipList>& lists, LintFindings& findings)
{
    std::map<std::string_view, std::set<std::string_view>> commonKeys;
    for (const SkipList& list : lists) {
        if (list.style() == ListStyle::DeselectList && list.path.ends_with("skip_list_common.py"))
            commonKeys[beforeLast(list.path, '/')].insert(list.key);
    }
    for (const SkipList& list : lists) {
        const auto common = commonKeys.find(beforeLast(list.path, '/'));
        if (list.style() != ListStyle::DeselectList || common == commonKeys.end() || !list.keyed
            || !afterLast(list.path, '/').starts_with("skip_list_") || list.entries.empty()
            || common->second.contains(list.key))
            continue;
        // Only a platform's list is used in some runs and not in others.
        const Gate& gate = list.entries.front().site.gate;
        if (!isCoveredBy({gate.effect, gate.stage, Condition::is(fact::moduleDevice, {"xpu"})},
                         gate))
            findings.push_back({Fault::MatchesNothing, *list.keyed,
                                "skip_list_common.py has no key " + list.key
                                    + ", so the runner never looks at its "
                                    + counted(list.entries.size(), "name")});
    }
}

} // namespace

void addListFaults(const std::vector<SkipList>& lists, const std::vector<std::string>& files,
                   LintFindings& findings)
{
    // The lists that act together: those of one style, key and folder.
    std::map<std::tuple<ListStyle, std::string_view, std::string_view>,
             std::vector<const SkipList*>>
        families;
    for (const SkipList& list : lists) {
        addRepeats(list, findings);
        families[{list.style(), list.key, beforeLast(list.path, '/')}].push_back(&list);
        if (list.style() == ListStyle::DeselectList)
            addMissingFile(list, files, findings);
        else if (list.style() == ListStyle::DisabledJson || list.style() == ListStyle::AscendJson)
            addCoveredByClass(list, findings);
    }
    addKeysThatCommonLacks(lists, findings);
    for (const auto& [key, family] : families) {
        for (const SkipList* list : family) {
            for (const SkipList* other : family) {
                addRepeatedKey(*list, *other, findings);
                if (list->rules->covers && other->rules == list->rules)
                    addCovered(*list, *other, findings);
                else if (list->style() == ListStyle::MarkerFiles && list->path.ends_with("_skips")
                         && other != list)
                    addMarkersInBoth(*list, *other, findings);
            }
        }
    }
}

} // namespace crosshatch
