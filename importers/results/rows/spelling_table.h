#pragma once

#include "models/domain/ids.h"
#include "models/domain/spelling.h"

#include <map>
#include <vector>

namespace crosshatch {

/// Interns into the spellings of a run.
class SpellingTable {
public:
    explicit SpellingTable(std::vector<Spelling>& spellings) : m_spellings(spellings)
    {
        for (std::uint32_t id = 0; id < spellings.size(); ++id)
            m_ids.emplace(spellings[id], SpellingId{id});
    }

    SpellingId intern(const Spelling& spelling)
    {
        const auto next = SpellingId{static_cast<std::uint32_t>(m_spellings.size())};
        const auto [entry, added] = m_ids.try_emplace(spelling, next);
        if (added)
            m_spellings.push_back(spelling);
        return entry->second;
    }

    const Spelling& operator[](SpellingId id) const { return m_spellings[raw(id)]; }

private:
    std::vector<Spelling>& m_spellings;
    std::map<Spelling, SpellingId> m_ids;
};

} // namespace crosshatch
