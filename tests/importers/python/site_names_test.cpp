#include "importers/python/site_names.h"
#include "importers/python/vocabulary.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(SiteNames, ACallHasTheRoleThatAnyDialectGivesIt)
{
    const std::map<std::string_view, CallRole> roles{
        {"DecorateInfo", CallRole::Entry},
        {"xfail", CallRole::Entry},
        {"importorskip", CallRole::Statement},
        {"OpInfo", CallRole::Owner},
        {"instantiate_device_type_tests", CallRole::GeneratesClasses},
        {"print", CallRole::None},
        {"", CallRole::None}};
    for (const auto& [name, role] : roles)
        EXPECT_EQ(roleOfCall(name), role) << name;
}

TEST(PythonVocabulary, LargeLibrariesAreNotReadButTheirTestHelpersAre)
{
    const std::map<std::string_view, bool> isLeftOut{
        {"torch.nn", true},
        {"torch.testing", true},
        {"torch.testing._internal.common_utils", false},
        {"torch_npu", false}};
    for (const auto& [name, expected] : isLeftOut)
        EXPECT_EQ(askVocabularies<&PythonVocabulary::isNeverRead>(name), expected) << name;
    EXPECT_TRUE(askVocabularies<&PythonVocabulary::isReadOnlyByItself>("numpy.linalg"));
}

TEST(PythonVocabulary, AWordThatADialectLeavesOutMatchesNothing)
{
    EXPECT_TRUE(isInVocabulary(&PythonVocabulary::dtypeModule, "torch"));
    EXPECT_FALSE(isInVocabulary(&PythonVocabulary::dtypeModule, ""));
    EXPECT_TRUE(startsWithLibraryName("torch.float16"));
    EXPECT_FALSE(startsWithLibraryName("float16"));
}

} // namespace

} // namespace crosshatch
