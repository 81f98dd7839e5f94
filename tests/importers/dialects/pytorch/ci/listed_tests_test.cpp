#include "importers/dialects/pytorch/ci/listed_tests.h"
#include "models/domain/test_lists.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(ImportedLists, ADisabledNameCoversItsDtypesButNotABareDevice)
{
    const TestLists lists{.disabled = {{"test_fold", {"TestWidget"}}}};

    EXPECT_TRUE(findDisabled(lists, "TestWidgetCUDA", "test_fold_cuda_float8_e5m2", "cuda", {}));
    EXPECT_TRUE(findDisabled(lists, "TestWidget", "test_fold_int8", "cpu", {}));
    EXPECT_FALSE(findDisabled(lists, "TestWidgetCUDA", "test_fold_cuda", "cuda", {}));
    EXPECT_FALSE(findDisabled(lists, "TestGadget", "test_fold", "cuda", {}));
}

TEST(ImportedLists, AnyOnePlatformSufficesAndAnUnknownSystemIsNotCertain)
{
    const TestLists lists{.disabled = {{"a", {"T", "", {"rocm", "win"}}},
                                       {"b", {"T", "", {"dynamo"}}},
                                       {"c", {"T", "", {"amiga"}}}}};

    EXPECT_TRUE(findDisabled(lists, "T", "a", "rocm", {}).certain);
    EXPECT_TRUE(findDisabled(lists, "T", "a", "cpu", {.runner = "windows.4xlarge"}).certain);
    EXPECT_FALSE(findDisabled(lists, "T", "a", "cpu", {.runner = "linux.4xlarge"}));
    EXPECT_TRUE(findDisabled(lists, "T", "a", "cpu", {}));
    EXPECT_FALSE(findDisabled(lists, "T", "a", "cpu", {}).certain);
    EXPECT_TRUE(findDisabled(lists, "T", "b", "cpu/dynamo_wrapped", {}));
    EXPECT_FALSE(findDisabled(lists, "T", "b", "cpu", {}));
    EXPECT_TRUE(findDisabled(lists, "T", "c", "cpu", {}).certain);
}

TEST(ImportedLists, AnUnstableEntryCoversEveryShardWithOrWithoutTheWorkflow)
{
    const TestLists lists{.unstable = {{"trunk / linux-acc / test (default)", "link"}}};

    EXPECT_EQ(findUnstable(lists, "trunk / linux-acc / test (default, 2, 3, box)"), "link");
    EXPECT_EQ(findUnstable(lists, "linux-acc / test (default, 1, 3, box)"), "link");
    EXPECT_EQ(findUnstable(lists, "trunk / linux-acc / test (slow, 1, 1, box)"), std::nullopt);
    EXPECT_EQ(findUnstable(lists, "other / test (slow, 1, 1, box, unstable)"), "");
}

} // namespace
} // namespace crosshatch
