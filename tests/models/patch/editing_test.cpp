#include "models/domain/text.h"
#include "models/patch/editing.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

TEST(DialectEditing, ListsComeBeforeEditsOfTestsWhicheverDialectHasThem)
{
    std::vector<std::string> names;
    for (const Style& style : allStyles()) {
        if (style.write)
            names.emplace_back(style.name);
    }

    EXPECT_EQ(joined(names, " "),
              "marker op-set inductor mps copy-tests xpu-list xla ascend-json deselect "
              "node-id-list gtest-filter "
              "decorate-info decorator decorator decorator call applied decorator disabled-json");
}

TEST(DialectEditing, AStyleWritesEitherEditsOrAnIssue)
{
    for (const Style& style : allStyles())
        EXPECT_NE(style.write == nullptr, style.issueText == nullptr) << style.name;
}

TEST(DialectEditing, FlagsTellApartTheColumnsOfOneDevice)
{
    const std::vector<RunFlag> eagerRocm{{"TEST_WITH_ROCM"}, {"TEST_WITH_TORCHDYNAMO", false}};

    for (const auto& [column, holds] :
         {std::pair("rocm", true), std::pair("rocm/inductor", true),
          std::pair("rocm/dynamo_wrapped", false), std::pair("cuda", false)})
        EXPECT_EQ(flagsHold(eagerRocm, {.column = column}), holds) << column;
}

} // namespace
} // namespace crosshatch
