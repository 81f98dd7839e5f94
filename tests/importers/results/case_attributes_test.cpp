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

std::string garbled(std::string text, std::mt19937& random)
{
    constexpr std::string_view awkward = "\"'&;<>/= \t\r\naZ:0";
    for (auto edits = 1 + random() % 3; edits > 0; --edits) {
        const auto at = random() % text.size();
        const auto removed = random() % 3;
        text.replace(at, removed, 1, awkward[random() % awkward.size()]);
    }
    return text;
}

TEST(APlainSkip, IsReadAsTheParserReadsItOrNotAtAll)
{
    const std::string sound =
        R"(<testcase classname="T" name="test_a" time="1"><skipped type="pytest.skip" message="a > 'b'">a.py:1: "b"</skipped></testcase>)";
    ASSERT_EQ(plainSkipOf(sound).value().text, R"(a.py:1: "b")");

    std::mt19937 random(2);
    for (int trial = 0; trial < 20'000; ++trial) {
        const auto text = garbled(sound, random);
        if (const auto quick = plainSkipOf(text)) {
            pugi::xml_document document;
            ASSERT_TRUE(document.load_string(text.c_str())) << text;
            const pugi::xml_node skipped = document.first_child().first_child();
            ASSERT_EQ(valuesOf(quick->attributes), valuesOf(attributesOf(document.first_child())))
                << text;
            ASSERT_EQ(quick->type, skipped.attribute("type").value()) << text;
            ASSERT_EQ(quick->message, skipped.attribute("message").value()) << text;
            ASSERT_EQ(quick->text, skipped.child_value()) << text;
        }
    }
}

TEST(ABareTestcase, IsReadAsTheParserReadsItOrNotAtAll)
{
    const std::string sound =
        R"(<testcase classname="T" name="test_é[a > 'b']" line="" name="again" file="a.py" time="1" />)";
    ASSERT_EQ(attributesOfBarePass(sound).value().name, "test_é[a > 'b']");
    EXPECT_FALSE(attributesOfBarePass(R"(<testcase name="test_a" status="notrun"/>)"));

    std::mt19937 random(1);
    for (int trial = 0; trial < 20'000; ++trial) {
        const auto text = garbled(sound, random);
        if (const auto quick = attributesOfBarePass(text)) {
            pugi::xml_document document;
            ASSERT_TRUE(document.load_string(text.c_str())) << text;
            ASSERT_EQ(valuesOf(*quick), valuesOf(attributesOf(document.first_child()))) << text;
        }
    }
}

} // namespace
} // namespace crosshatch
