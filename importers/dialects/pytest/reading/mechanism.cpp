#include "importers/dialects/pytest/reading/mechanism.h"

#include "models/suite/dialect.h"

namespace crosshatch {

Registered<Mechanism> allMechanisms()
{
    static const auto all = [] {
        std::vector<std::reference_wrapper<const Mechanism>> found;
        for (const PythonMechanisms* own : partsOfDialects<&Dialect::mechanisms>())
            found.insert(found.end(), own->all.begin(), own->all.end());
        std::ranges::stable_partition(found, [](const Mechanism& one) { return one.leads; });
        return found;
    }();
    return all;
}

} // namespace crosshatch
