#include "importers/skips/known_names.h"

#include "importers/skips/mechanisms/torch_decorators.h"
#include "models/domain/text.h"

#include <set>

namespace crosshatch {

std::string_view torchName(std::string_view dottedName)
{
    return dottedName.starts_with("torch.testing._internal.") ? afterLast(dottedName, '.') : "";
}

std::string_view unittestName(std::string_view dottedName)
{
    const auto module = beforeLast(dottedName, '.');
    const bool known =
        module == "unittest" || module == "unittest.case" || module == "absl.testing.absltest";
    return known ? afterLast(dottedName, '.') : "";
}

bool isKnownName(std::string_view dottedName)
{
    static const std::set<std::string_view> names{"DecorateInfo",
                                                  "TestCase",
                                                  "decorateIf",
                                                  "modules",
                                                  "ops",
                                                  "optims",
                                                  "parametrize",
                                                  "skip",
                                                  "skipOps",
                                                  "subtest",
                                                  "xfail",
                                                  "dtypes",
                                                  "instantiate_device_type_tests",
                                                  "toleranceOverride",
                                                  "precisionOverride"};
    static const std::set<std::string_view> ofUnittest{"SkipTest", "expectedFailure", "skip",
                                                       "skipIf", "skipUnless"};
    if (ofUnittest.contains(unittestName(dottedName)))
        return true;
    const auto name = torchName(dottedName);
    return !name.empty()
           && (names.contains(name) || isTorchDecorator(name) || name.starts_with("dtypesIf"));
}

} // namespace crosshatch
