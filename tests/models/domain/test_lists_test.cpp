#include "models/domain/test_lists.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(ImportedLists, ADisabledNameCoversItsDtypesButNotABareDevice)
{
    const TestLists lists{.disabled = {{"test_fold", {"TestWidget"}}}};

    EXPECT_TRUE(lists.findDisabled("TestWidgetCUDA", "test_fold_cuda_float8_e5m2", "cuda", {}));
    EXPECT_TRUE(lists.findDisabled("TestWidget", "test_fold_int8", "cpu", {}));
    EXPECT_FALSE(lists.findDisabled("TestWidgetCUDA", "test_fold_cuda", "cuda", {}));
    EXPECT_FALSE(lists.findDisabled("TestGadget", "test_fold", "cuda", {}));
}

TEST(ImportedLists, AnyOnePlatformSufficesAndAnUnknownSystemIsNotCertain)
{
    const TestLists lists{.disabled = {{"a", {"T", "", {"rocm", "win"}}},
                                       {"b", {"T", "", {"dynamo"}}},
                                       {"c", {"T", "", {"amiga"}}}}};

    EXPECT_TRUE(lists.findDisabled("T", "a", "rocm", {}).certain);
    EXPECT_TRUE(lists.findDisabled("T", "a", "cpu", {.runner = "windows.4xlarge"}).certain);
    EXPECT_FALSE(lists.findDisabled("T", "a", "cpu", {.runner = "linux.4xlarge"}));
    EXPECT_TRUE(lists.findDisabled("T", "a", "cpu", {}));
    EXPECT_FALSE(lists.findDisabled("T", "a", "cpu", {}).certain);
    EXPECT_TRUE(lists.findDisabled("T", "b", "cpu/dynamo_wrapped", {}));
    EXPECT_FALSE(lists.findDisabled("T", "b", "cpu", {}));
    EXPECT_TRUE(lists.findDisabled("T", "c", "cpu", {}).certain);
}

TEST(ImportedLists, AnUnstableEntryCoversEveryShardWithOrWithoutTheWorkflow)
{
    const TestLists lists{.unstable = {{"trunk / linux-acc / test (default)", "link"}}};

    EXPECT_EQ(lists.findUnstable("trunk / linux-acc / test (default, 2, 3, box)"), "link");
    EXPECT_EQ(lists.findUnstable("linux-acc / test (default, 1, 3, box)"), "link");
    EXPECT_EQ(lists.findUnstable("trunk / linux-acc / test (slow, 1, 1, box)"), std::nullopt);
    EXPECT_EQ(lists.findUnstable("other / test (slow, 1, 1, box, unstable)"), "");
}

} // namespace
} // namespace crosshatch
