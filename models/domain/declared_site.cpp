#include "models/domain/declared_site.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {

std::string DeclaredSite::reason() const
{
    if (!note.empty())
        return note;
    auto text = gate.reason.text();
    if (!text.empty() && text != "Skipped!" && text != "skipped on XLA")
        return text;
    auto comment = commentOf(location);
    return comment.empty() ? text : comment;
}

std::optional<std::size_t> Ledger::indexOf(const Location& site) const
{
    const auto keyOf = [](const Location& at) {
        return std::tuple(!at.file->inRepository, std::string_view(at.file->path), at.begin);
    };
    const auto found = std::ranges::lower_bound(
        sites, keyOf(site), {}, [&](const DeclaredSite& one) { return keyOf(one.location); });
    if (found == sites.end() || keyOf(found->location) != keyOf(site))
        return std::nullopt;
    return static_cast<std::size_t>(found - sites.begin());
}

} // namespace crosshatch
