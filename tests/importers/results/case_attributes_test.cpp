#include "importers/results/junit/case_attributes.h"

#include <gtest/gtest.h>
#include <pugixml.hpp>

#include <random>

namespace crosshatch {
namespace {

auto valuesOf(const CaseAttributes& all)
{
    return std::tuple(all.className, all.name, all.file, all.time, all.mayStateOutcome);
}

TEST(ABareTestcase, IsReadAsTheParserReadsItOrNotAtAll)
{
    const std::string sound =
        R"(<testcase classname="T" name="test_é[a > 'b']" line="" name="again" file="a.py" time="1" />)";
    constexpr std::string_view awkward = "\"'&;<>/= \t\r\naZ:0";
    ASSERT_EQ(attributesOfBarePass(sound).value().name, "test_é[a > 'b']");
    EXPECT_FALSE(attributesOfBarePass(R"(<testcase name="test_a" status="notrun"/>)"));

    std::mt19937 random(1);
    for (int trial = 0; trial < 20'000; ++trial) {
        std::string text = sound;
        for (auto edits = 1 + random() % 3; edits > 0; --edits) {
            const auto at = random() % text.size();
            const auto removed = random() % 3;
            text.replace(at, removed, 1, awkward[random() % awkward.size()]);
        }
        if (const auto quick = attributesOfBarePass(text)) {
            pugi::xml_document document;
            ASSERT_TRUE(document.load_string(text.c_str())) << text;
            ASSERT_EQ(valuesOf(*quick), valuesOf(attributesOf(document.first_child()))) << text;
        }
    }
}

} // namespace
} // namespace crosshatch
