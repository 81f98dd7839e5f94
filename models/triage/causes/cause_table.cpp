#include "models/triage/causes/cause_table.h"

#include <algorithm>

namespace crosshatch {

const ResponsibleSite* CauseTable::at(CellAddress cell) const
{
    const auto found = std::ranges::lower_bound(cells, std::pair(cell, std::uint32_t{0}));
    return found != cells.end() && found->first == cell ? &sites[found->second] : nullptr;
}

std::optional<SiteAge> ageOf(const Origin& origin, std::int64_t now)
{
    if (origin.certainty == Origin::Certainty::NoHistory)
        return std::nullopt;
    if (origin.certainty == Origin::Certainty::NotCommitted)
        return SiteAge{};
    return SiteAge{origin.commit.ageInDays(now), origin.certainty == Origin::Certainty::Exact};
}

} // namespace crosshatch
