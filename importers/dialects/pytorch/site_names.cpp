#include "importers/python/site_names.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

CallRole roleOfTorchCall(std::string_view name)
{
    if (name == "DecorateInfo" || name == "SkipRule")
        return CallRole::Entry;
    if (name.ends_with("Info") || name == "subtest")
        return CallRole::Owner;
    if (name == "instantiate_device_type_tests")
        return CallRole::GeneratesClasses;
    if (name == "instantiate_parametrized_tests")
        return CallRole::GeneratesCases;
    return name == "skipOps" ? CallRole::TakesEntries : CallRole::None;
}

SettingRole roleOfTorchSetting(std::string_view name)
{
    if (name == "only_for" || name == "except_for")
        return SettingRole::Argument;
    if (name == "op_allowlist")
        return SettingRole::Variable;
    if (name.starts_with("dtypes"))
        return SettingRole::Narrows;
    if (name == "variant_test_name")
        return SettingRole::NamesOwner;
    return name == "unsupported_dtypes" ? SettingRole::ListsLibraryNames : SettingRole::None;
}

} // namespace

extern const SiteNames pytorchSiteNames{
    .roleOfCall = roleOfTorchCall,
    .roleOfSetting = roleOfTorchSetting,
    .signs = {"Failure(", "Info(", "_tests(", "verrides", "with_patch", "xclusions", "wlist",
              "@Supp"},
    .mentionsSkipCode = [](std::string_view code) { return contains(code, "TEST_SKIPS"); },
};

} // namespace crosshatch
