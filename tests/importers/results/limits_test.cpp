#include "importers/results/reports/limits.h"
#include "importers/results/reports/read_report.h"
#include "models/domain/utf8.h"
#include "tests/importers/results/opening_test.h"

namespace crosshatch {
namespace {

class Limits : public OpeningTest {
protected:
    static std::string repeated(std::string_view text, std::size_t times)
    {
        std::string all;
        for (; times > 0; --times)
            all += text;
        return all;
    }

    /// Beside a sound report, which must survive.
    std::string warningsOf(const std::string& name, const std::string& bytes)
    {
        EXPECT_THAT(open({{name, bytes}, {"z.xml", pytestReport({{"z.py::T::test_z"}})}}),
                    Contains("test_z default pass"));
        return warnings();
    }
};

TEST_F(Limits, DepthIsRefused)
{
    EXPECT_THAT(warningsOf("a.xml", repeated("<testsuite>", 101)),
                HasSubstr("a.xml: suites nest more than 100"));
    EXPECT_THAT(warningsOf("a.xml", "<testsuite><testcase name='a'>" + repeated("<a>", 5000)
                                        + repeated("</a>", 5000) + "</testcase></testsuite>"),
                HasSubstr("a.xml: elements nest more than 100"));
    EXPECT_THAT(warningsOf("a.json", R"({"classname":)" + repeated("[", 5000)),
                HasSubstr("a.json: values nest more than 100"));
}

TEST_F(Limits, AnOverlongNameCostsOnlyItsTest)
{
    const std::string name(longestName + 1, 'a');
    for (const auto& [file, text] :
         PackedFiles{{"a.xml", "<testsuite><testcase name='" + name
                                   + "'/><testcase name='test_b'/></testsuite>"},
                     {"a.csv", "classname,name,failure,error,skipped\nT," + name
                                   + ",[],[],[]\nT,test_b,[],[],[]\n"},
                     {"a.log", "a.py::" + name + " PASSED\na.py::test_b PASSED\n"}}) {
        EXPECT_THAT(warningsOf(file, text), HasSubstr("longer than 16384 bytes")) << file;
        EXPECT_THAT(outcomesIn(*m_matrix),
                    UnorderedElementsAre("test_b default pass", "test_z default pass"));
    }
}

TEST_F(Limits, ALongTracebackKeepsItsHeadAndTailInEveryFormat)
{
    for (const auto& [file, text] :
         PackedFiles{{"a.xml", "<testsuite><testcase name='test_a'><failure>head"
                                   + repeated("é&lt;\n", 300'000)
                                   + "tail</failure></testcase></testsuite>"},
                     {"a.json", R"({"classname":"T","name":"test_a","failure":{"text":"head)"
                                    + repeated(R"(é\\\u00e9\n)", 200'000) + "tail\"}}"},
                     {"a.log", "a.py::test_a FAILED\n= FAILURES =\n_ test_a _\nhead\n"
                                   + repeated(std::string(200, 'x') + "\n", 3000) + "tail\n"}}) {
        open(file, text);

        const auto kept = attemptsAt("test_a", "default").at(0).traceback;
        EXPECT_TRUE(kept.starts_with("head") && kept.ends_with("tail")
                    && kept.find(cutMark) != kept.npos)
            << file;
        EXPECT_LE(kept.size(), longestTraceback + 64);
    }
}

TEST_F(Limits, CapturedOutputInManyPiecesDoesNotCountAgainstItsTestcase)
{
    const auto output =
        repeated("<![CDATA[" + std::string(100'000, 'x') + "]]>", largestRecord / 90'000);

    EXPECT_THAT(open("a.xml", "<testsuite><testcase name='test_a'><system-out>" + output
                                  + "</system-out><failure/></testcase></testsuite>"),
                ElementsAre("test_a default fail"));
    EXPECT_EQ(warnings(), "");
}

} // namespace
} // namespace crosshatch
