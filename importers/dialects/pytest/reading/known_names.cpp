#include "importers/dialects/pytest/reading/known_names.h"

#include "importers/dialects/pytest/reading/mechanism.h"
#include "models/domain/text.h"

namespace crosshatch {

std::string_view unittestName(std::string_view dottedName)
{
    const auto module = beforeLast(dottedName, '.');
    const bool known =
        module == "unittest" || module == "unittest.case" || module == "absl.testing.absltest";
    return known ? afterLast(dottedName, '.') : "";
}

bool isKnownName(std::string_view dottedName)
{
    return std::ranges::any_of(hooks<&Mechanism::knows>(),
                               [&](auto knows) { return knows(dottedName); });
}

} // namespace crosshatch
