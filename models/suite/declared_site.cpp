#include "models/suite/declared_site.h"

#include "models/suite/dialect.h"
#include "models/suite/skip_conventions.h"

#include <algorithm>
#include <tuple>

namespace crosshatch {
namespace {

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

bool isStockReason(std::string_view reason)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::skips>(), [&](const auto* skips) {
        return std::ranges::count(skips->stockReasons, reason) > 0;
    });
}

std::string DeclaredSite::reason() const
{
    if (!note.empty())
        return note;
    auto text = gate.reason.text();
    if (!text.empty() && !isStockReason(text))
        return text;
    auto comment = commentOf(location);
    return comment.empty() ? text : comment;
}

std::optional<std::size_t> Ledger::indexOf(const Location& site) const
{
    const auto found = std::ranges::lower_bound(
        sites, placeKey(site), {}, [&](const DeclaredSite& one) { return placeKey(one.location); });
    if (found == sites.end() || placeKey(found->location) != placeKey(site))
        return std::nullopt;
    return static_cast<std::size_t>(found - sites.begin());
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
    // Of two readings of one place, the one that says more comes first.
    std::ranges::stable_sort(sites, {}, [](const DeclaredSite* site) {
        return std::pair(placeKey(site->location), !site->kind.is(SiteTrait::Refines));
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
