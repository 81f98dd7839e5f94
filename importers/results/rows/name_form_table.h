#pragma once

#include "models/domain/ids.h"
#include "models/domain/name_form.h"

#include <map>
#include <vector>

namespace crosshatch {

/// Interns into the spellings of a run.
class NameFormTable {
public:
    explicit NameFormTable(std::vector<NameForm>& nameForms) : m_nameForms(nameForms)
    {
        for (std::uint32_t id = 0; id < nameForms.size(); ++id)
            m_ids.emplace(nameForms[id], NameFormId{id});
    }

    NameFormId intern(const NameForm& nameForm)
    {
        const auto next = NameFormId{static_cast<std::uint32_t>(m_nameForms.size())};
        const auto [entry, added] = m_ids.try_emplace(nameForm, next);
        if (added)
            m_nameForms.push_back(nameForm);
        return entry->second;
    }

    const NameForm& operator[](NameFormId id) const { return m_nameForms[raw(id)]; }

private:
    std::vector<NameForm>& m_nameForms;
    std::map<NameForm, NameFormId> m_ids;
};

} // namespace crosshatch
