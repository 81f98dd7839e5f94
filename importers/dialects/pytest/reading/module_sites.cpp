#include "importers/dialects/pytest/reading/module_sites.h"

#include "importers/dialects/pytest/reading/mechanism.h"

namespace crosshatch {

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
           || std::ranges::any_of(hooks<&Mechanism::mayDeclare>(),
                                  [&](auto mayDeclare) { return mayDeclare(source); });
}

} // namespace crosshatch
