#include "importers/python/vocabulary.h"
#include "importers/python/site_names.h"

#include <array>

namespace crosshatch {
namespace {

bool isCommonLibrary(std::string_view dottedName)
{
    constexpr std::array<std::string_view, 10> libraries{
        "absl", "unittest", "pytest", "functools", "itertools",
        "os",   "sys",      "numpy",  "scipy",     "hypothesis"};
    return std::ranges::count(libraries, dottedName.substr(0, dottedName.find('.'))) > 0;
}

CallRole roleOfPytestCall(std::string_view name)
{
    if (name == "xfail" || name == "skip" || name.starts_with("expectedFailure"))
        return CallRole::Entry;
    return name == "importorskip" ? CallRole::Statement : CallRole::None;
}

SettingRole roleOfPytestSetting(std::string_view name)
{
    return name == "marks" ? SettingRole::Argument : SettingRole::None;
}

} // namespace

extern const PythonVocabulary pytestVocabulary{.isReadOnlyByItself = isCommonLibrary};
extern const SiteNames pytestSiteNames{
    .roleOfCall = roleOfPytestCall,
    .roleOfSetting = roleOfPytestSetting,
    .signs = {"kip", "KIP", "xfail", "XFAIL", "xpectedFail", "global ", "f test", "@only"},
};

} // namespace crosshatch
