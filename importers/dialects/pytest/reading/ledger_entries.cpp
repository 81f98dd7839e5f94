#include "importers/dialects/pytest/reading/ledger_entries.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/values/conditions.h"

namespace crosshatch {

using python::Spot;

std::string dotted(std::string_view outer, std::string_view inner)
{
    return std::string(outer).append(outer.empty() || inner.empty() ? "" : ".").append(inner);
}

std::string ownerOf(const Spot& spot)
{
    const Spot* decorator = spot.expr.is("decorator") ? &spot : spot.within("decorator");
    return dotted(spot.nameOfEnclosing("class_definition"),
                  decorator ? undecorated(*decorator->parent->expr.node).textOf("name")
                            : spot.nameOfEnclosing("function_definition"));
}

std::string groupAt(const Spot* spot)
{
    return spot ? std::to_string(spot->expr.node->begin) : "";
}

void declareSites(Ledger& ledger, SkipSites sites, const std::string& target,
                  const std::string& group)
{
    for (SkipSite& site : sites)
        ledger.sites.push_back({std::move(site), target, group});
}

void declareMark(Ledger& ledger, const Spot& holder, SiteKind kind, const python::Expr& mark)
{
    if (!mark)
        return;
    SkipSites sites;
    addSites(sites, kind, mark.location(), gatesOf(mark), reachedWhen(holder));
    declareSites(ledger, std::move(sites), ownerOf(holder), groupAt(&holder));
}

void declareMalformed(Ledger& ledger, const python::Expr& place, std::string message)
{
    if (!message.empty())
        ledger.faults.push_back({SiteFault::Kind::Malformed, place.location(), std::move(message)});
}

void addDeclaredSites(const python::Expr& root, Ledger& ledger)
{
    const auto& declarers = hooks<&Mechanism::declare>();
    walk(root, [&](const python::Spot& spot) {
        for (const auto declare : declarers)
            declare(spot, ledger);
    });
}

bool mayDeclareSites(std::string_view source)
{
    const auto needsEveryFile = [](const Mechanism& one) { return one.declare && !one.mayDeclare; };
    return std::ranges::any_of(allMechanisms(), needsEveryFile)
           || askMechanisms<&Mechanism::mayDeclare>(source);
}

} // namespace crosshatch
