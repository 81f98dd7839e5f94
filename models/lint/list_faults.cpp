#include "models/domain/text.h"
#include "models/lint/faults.h"
#include "models/suite/list_rules.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace crosshatch {
namespace {

using Fault = SiteFault::Kind;

void addRepeats(const SkipList& list, LintFindings& findings)
{
    if (!list.rules->identity)
        return;
    std::unordered_map<std::string, const ListEntry*> seen;
    for (const ListEntry& entry : list.entries) {
        const auto [first, isNew] = seen.try_emplace(list.rules->identity(list, entry), &entry);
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

/// Finds the entries that may cover another without trying them all: a pattern covers only names
/// that hold the start of it, up to any wildcard.
class CoverCandidates {
public:
    explicit CoverCandidates(const SkipList& list)
    {
        for (const ListEntry& entry : list.entries) {
            auto start = lowered(entry.name.substr(0, entry.name.find_first_of("*?")));
            m_byStart[{entry.qualifier, std::move(start)}].push_back(&entry);
        }
    }

    /// In the order of the list.
    std::vector<const ListEntry*> of(const ListEntry& entry) const
    {
        std::vector<const ListEntry*> found;
        const auto name = lowered(entry.name);
        for (std::size_t begin = 0; begin <= name.size(); ++begin) {
            // The empty start is looked for once, at the end.
            for (std::size_t size = begin < name.size() ? 1 : 0; begin + size <= name.size();
                 ++size) {
                const auto part = name.substr(begin, size);
                const auto next = m_byStart.lower_bound({entry.qualifier, part});
                if (next == m_byStart.end() || next->first.first != entry.qualifier
                    || !next->first.second.starts_with(part))
                    break;
                if (next->first.second.size() == size)
                    found.insert(found.end(), next->second.begin(), next->second.end());
            }
        }
        std::ranges::sort(found);
        return found;
    }

private:
    std::map<std::pair<std::string_view, std::string>, std::vector<const ListEntry*>> m_byStart;
};

void addCovered(const SkipList& list, const SkipList& wider, const CoverCandidates& candidates,
                LintFindings& findings)
{
    for (const ListEntry& entry : list.entries) {
        const auto possible = candidates.of(entry);
        const auto found = std::ranges::find_if(possible, [&](const ListEntry* wide) {
            // Of two that are equal in all, the later one is the copy.
            return wide != &entry && list.rules->covers(*wide, entry)
                   && SiteKey(wide->site.location) != SiteKey(entry.site.location)
                   && (wide->name.size() != entry.name.size()
                       || (&list != &wider && !isCoveredBy(wide->site.gate, entry.site.gate)))
                   && isCoveredBy(entry.site.gate, wide->site.gate);
        });
        if (found == possible.end())
            continue;
        const ListEntry* cover = *found;
        const Location& at = entry.site.location;
        findings.push_back({Fault::Shadowed,
                            at,
                            cover->name + " at " + placeSeenFrom(cover->site.location, at)
                                + " already covers all that this names",
                            {cover->site.location}});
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

} // namespace

void addListFaults(const std::vector<SkipList>& lists, const std::vector<std::string>& files,
                   LintFindings& findings)
{
    std::map<const ListRules*, std::vector<const SkipList*>> byMechanism;
    // The lists that act together: those of one mechanism, key and folder.
    std::map<std::tuple<const ListRules*, std::string_view, std::string_view>,
             std::vector<const SkipList*>>
        families;
    for (const SkipList& list : lists) {
        addRepeats(list, findings);
        byMechanism[list.rules].push_back(&list);
        families[{list.rules, list.key, beforeLast(list.path, '/')}].push_back(&list);
    }
    std::vector<SiteFault> faults;
    for (const auto& [rules, own] : byMechanism) {
        if (rules->review)
            rules->review({own, files, faults});
    }
    addFaults(faults, findings);
    for (const auto& [key, family] : families) {
        for (const SkipList* other : family) {
            for (const SkipList* list : family)
                addRepeatedKey(*list, *other, findings);
            if (!other->rules->covers)
                continue;
            const CoverCandidates candidates(*other);
            for (const SkipList* list : family)
                addCovered(*list, *other, candidates, findings);
        }
    }
}

} // namespace crosshatch
