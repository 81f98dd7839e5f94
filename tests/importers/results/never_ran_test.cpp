#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class NeverRan : public OpeningTest {
protected:
    std::string refusalOf(const std::string& name, const std::string& bytes)
    {
        return errorOf([&] { open(name, bytes); });
    }
};

TEST_F(NeverRan, WhatCTestCouldNotStartIsAnError)
{
    std::string xml = "<testsuite name='Linux-c++'>";
    for (const auto& [name, message] : PackedFiles{{"a", "Unable to find executable"},
                                                   {"b", "Required Files Missing"},
                                                   {"c", "SKIP_RETURN_CODE=77"},
                                                   {"d", "SKIP_REGULAR_EXPRESSION_MATCHED"}})
        xml.append("<testcase name='")
            .append(name)
            .append("' classname='")
            .append(name)
            .append("' status='notrun'><skipped message='")
            .append(message)
            .append("'/></testcase>");

    EXPECT_THAT(
        open("cpu/a.xml", xml + "<testcase name='e' classname='e' status='disabled'/></testsuite>"),
        ElementsAre("a cpu error", "b cpu error", "c cpu skip", "d cpu skip", "e cpu skip"));
}

TEST_F(NeverRan, AGoogleTestWithNoStartTimeIsAnErrorUnlessTheMachineHasNoClock)
{
    const auto report = [](const std::string& started, const std::string& testStarted) {
        return "<testsuites name='AllTests' failures='0' timestamp='" + started
               + "'><testsuite name='S'><testcase name='a' classname='S' status='run' "
                 "result='completed' time='0' timestamp='"
               + testStarted + "'/></testsuite></testsuites>";
    };
    const std::string now = "2026-03-02T10:40:00.000";

    EXPECT_THAT(open("cpu/a.xml", report(now, "1970-01-01T01:00:00.000")),
                ElementsAre("a cpu error"));
    EXPECT_THAT(open("cpu/a.xml", report(now, "1969-12-31T19:00:00.000")),
                ElementsAre("a cpu error"));
    EXPECT_THAT(open("cpu/a.xml", report(now, now)), ElementsAre("a cpu pass"));
    EXPECT_THAT(open("cpu/a.xml", report("1970-01-01T00:02:00.000", "1970-01-01T00:02:01.000")),
                ElementsAre("a cpu pass"));
}

TEST_F(NeverRan, AListOfGoogleTestsIsRefused)
{
    EXPECT_THAT(refusalOf("a.xml",
                          "<testsuites tests='1' name='AllTests'><testsuite name='S' tests='1'>"
                          "<testcase name='a' file='a.cc' line='3'/></testsuite></testsuites>"),
                HasSubstr("--gtest_list_tests"));
}

TEST_F(NeverRan, ATableOfRowsNeedsTheColumnsThatTellAPass)
{
    const std::string start = R"({"classname":"T","name":"test_a","failure":[{"message":"off"}]})"
                              "\n"
                              R"({"classname":"T","name":"test_b","time":1,"failure":)";
    for (const char* empty : {"[]}\n", "null}\n", "\"\"}\n"})
        EXPECT_THAT(refusalOf("a.jsonl", start + empty),
                    AllOf(HasSubstr("a.jsonl"), HasSubstr("no column \"error\" or \"skipped\"")));
    EXPECT_THAT(refusalOf("a.csv", "classname,name,failure,error\nT,test_a,[],[]\n"),
                HasSubstr("no column \"skipped\","));
}

TEST_F(NeverRan, NoPassIsTakenFromWhatFollowsTheRoot)
{
    const auto whole = pytestReport({{"test_x.py::T::test_a"}});
    for (const std::string& rest :
         {std::string("Killed\n"), std::string(9, '\0'), std::string("</testsuites>"),
          std::string("ime='1'/><testcase classname='test_x.T' "
                      "name='test_b'/></testsuite></testsuites>")}) {
        EXPECT_THAT(open("cpu/a.xml", whole + rest), ElementsAre("test_a cpu pass"));
        EXPECT_THAT(warnings(), HasSubstr("text follows the end of the XML")) << rest;
        EXPECT_TRUE(m_matrix->head().texts.reports.at(0).damaged);
    }
    open("cpu/a.xml", whole + "\r\n<!-- written by a script -->\n");
    EXPECT_EQ(warnings(), "");
    open("cpu/a.xml", "<run><testsuite><testcase name='a'/></testsuite><host/></run>");
    EXPECT_EQ(warnings(), "");
}

TEST_F(NeverRan, ALogThatCountsFailuresAndNamesNoneIsDamaged)
{
    open("cpu/a.log", "=== test session starts ===\n"
                      "test_x.py::test_a PASSED [ 50%]\n"
                      "bin/shapes::Shapes.Resize FAILED [100%]\n"
                      "=== 1 failed, 1 passed in 0.10s ===\n");

    EXPECT_THAT(warnings(), HasSubstr("counts 1 failure"));
}

} // namespace
} // namespace crosshatch
