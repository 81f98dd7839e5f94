#include "importers/dialects/pytorch/reading/device_lists.h"
#include "models/suite/backend.h"
#include "models/suite/test_identity.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(TestIdentity, AClassLosesItsDevice)
{
    EXPECT_EQ(splitClass("TestCommonCUDA").stem, "TestCommon");
    EXPECT_EQ(splitClass("TestCommonCUDA").device, "cuda");
    EXPECT_EQ(splitClass("TestCommonPRIVATEUSE1").stem, "TestCommon");
}

TEST(TestIdentity, AClassThatMerelyMentionsADeviceKeepsItsName)
{
    for (const auto* name : {"TestCuda", "TestCUDAGraphs", "CUDA", "TestJSON"}) {
        EXPECT_EQ(splitClass(name).stem, name);
        EXPECT_EQ(splitClass(name).device, "");
    }
}

TEST(TestIdentity, AnUnknownDeviceCountsOnlyIfItIsOffered)
{
    const std::vector<std::string> offered{"acme"};

    EXPECT_EQ(splitClass("TestCommonACME").device, "");
    EXPECT_EQ(splitClass("TestCommonACME", offered).device, "acme");
}

TEST(TestIdentity, TheGeneratedDeviceIsTheLastOneInAName)
{
    EXPECT_EQ(findDeviceToken("test_matches_cpu_add_cpu_float32", "cpu").position,
              std::string_view("test_matches_cpu_add").size());
    EXPECT_FALSE(findDeviceToken("test_metadata", "meta"));
    EXPECT_EQ(findDeviceToken("test_add_npu_int8", privateUse).device, "npu");
}

TEST(TestIdentity, ASpellingGivesBackTheReportedName)
{
    const NameForm nameForm{"test_ops.py", "TestCommonXPU", "xpu", "_xpu", 8};

    EXPECT_EQ(nameForm.reportedName("test_out_add_float32"), "test_out_add_xpu_float32");
}

} // namespace
} // namespace crosshatch
