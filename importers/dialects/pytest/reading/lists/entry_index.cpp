#include "importers/dialects/pytest/reading/lists/entry_index.h"

namespace crosshatch {

EntryIndex::EntryIndex(const SkipLists& lists)
{
    for (const SkipList& list : lists.lists) {
        for (const ListEntry& entry : list.entries) {
            EntryMatch match = list.rules->match(list, entry);
            m_byKey[std::move(match.key)].push_back(
                {&entry.site, std::move(match.names), list.rules->actsFirst});
        }
    }
}

std::vector<ApplicableSite> EntryIndex::sitesNaming(const ListedTest& test) const
{
    std::vector<ApplicableSite> found;
    if (m_byKey.empty())
        return found;
    std::ptrdiff_t actingFirst = 0;
    for (const std::string& key : keysOf(test)) {
        const auto candidates = m_byKey.find(key);
        if (candidates == m_byKey.end())
            continue;
        for (const auto& [site, names, actsFirst] : candidates->second) {
            const Truth applies =
                names(test) ? site->gate.condition.evaluate(test.facts) : Truth::No;
            if (applies != Truth::No)
                found.insert(actsFirst ? found.begin() + actingFirst++ : found.end(),
                             {site, applies});
        }
    }
    return found;
}

} // namespace crosshatch
