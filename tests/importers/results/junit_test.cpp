#include "app/usecases/results/stored_runs.h"
#include "importers/results/text/time_values.h"
#include "models/domain/text.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

struct KnownReport {
    const char* name;
    const char* counts;
    bool warns = false;
};

class JUnit : public StoreTest {
protected:
    /// Imports the bytes as a run of their own.
    MatrixPtr read(const std::string& bytes)
    {
        const auto run = std::to_string(listRuns(m_store).size());
        m_warnings =
            importRuns(m_store, {{{m_folder.write(run + ".xml", bytes)}, run}}).front().warnings;
        return loadMatrix(m_store, "", run);
    }

    static std::string countsIn(const Matrix& matrix)
    {
        std::vector<std::string> parts;
        for (const Outcome outcome : reportedOutcomes) {
            std::size_t count = 0;
            for (const Matrix::ColumnView& column : matrix.columns())
                count += column.outcomes[outcome];
            if (count > 0)
                parts.push_back(std::to_string(count) + " " + std::string(nameOf(outcome)));
        }
        return joined(parts, ", ");
    }

    std::vector<Diagnostic> m_warnings;
};

TEST_F(JUnit, ReadsTheShapesThatOtherReadersGetWrong)
{
    const std::vector<KnownReport> known{
        {"ansi-control-characters", "2 pass, 1 fail, 1 skip", true},
        {"concatenated-documents", "2 pass, 1 fail, 1 skip", true},
        {"failure-plus-teardown-error", "1 pass, 1 fail, 1 error"},
        {"gtest-notrun", "1 pass, 1 fail, 3 skip"},
        {"header-counts-subtests", "2 pass, 1 fail"},
        {"nameless-testcase", "1 pass, 1 fail", true},
        {"nested-suites", "2 pass, 1 fail, 1 skip"},
        {"no-testcases", "", true},
        {"pytest-xfail-xpass", "1 pass, 1 skip, 2 xfail, 2 xpass"},
        {"pytorch-rerun-two-classnames", "1 pass, 2 flaky"},
        {"rerun-flaky-no-failure", "1 pass, 1 flaky"},
        {"surefire-flaky", "1 pass, 1 fail, 2 flaky"},
        {"truncated-file", "3 pass, 1 fail, 1 skip", true},
        {"utf16-bom", "1 pass, 1 fail"}};

    for (const auto& [name, counts, warns] : known) {
        const auto matrix =
            read(contentsOf(sourcePath("tests/fixtures/junit/") + std::string(name) + ".xml"));
        EXPECT_EQ(countsIn(*matrix), counts) << name;
        EXPECT_EQ(!m_warnings.empty(), warns) << name;
    }
}

/// Latin-1 as UTF-16BE.
std::string widened(std::string_view text)
{
    std::string wide;
    for (const char c : text)
        wide += {'\0', c};
    return wide;
}

TEST_F(JUnit, EveryEncodingGivesTheSameNames)
{
    const auto report = [](const std::string& declaration, const std::string& letter) {
        return declaration + "<testsuite>\r\n<testcase classname='T' name='test_caf" + letter
               + "'/>\r\n</testsuite>\r\n";
    };

    for (const auto& bytes : {report("", "é"), report("\xEF\xBB\xBF", "é"), report("", "&#233;"),
                              "\xFE\xFF" + widened(report("", "\xE9")),
                              widened(report("<?xml version='1.0' encoding='UTF-16BE'?>", "\xE9")),
                              report("<?xml version='1.0' encoding='utf-16'?>", "é"),
                              report("<?xml version='1.0' encoding='windows-1252'?>", "\xE9")}) {
        EXPECT_THAT(outcomesIn(*read(bytes)), ElementsAre("test_café default pass"));
        EXPECT_THAT(m_warnings, IsEmpty());
    }
}

TEST_F(JUnit, NamesThatDifferInStrayBytesStayApart)
{
    EXPECT_THAT(outcomesIn(*read("<testsuite><testcase name='test_\xE8'><failure/></testcase>"
                                 "<testcase name='test_\xE9'/></testsuite>")),
                ElementsAre("test_\uFFFDE8 default fail", "test_\uFFFDE9 default pass"));
    EXPECT_THAT(m_warnings.at(0).what, HasSubstr("not UTF-8 at byte 32"));
}

TEST_F(JUnit, Utf16WithNoMarkIsRefusedByName)
{
    EXPECT_THAT([&] { read(widened("<testsuite><testcase name='test_a'/></testsuite>")); },
                testing::ThrowsMessage<Error>(HasSubstr("UTF-16 with no byte order mark")));
}

TEST_F(JUnit, OnlyTheMarksOfJoinedFilesAreDropped)
{
    EXPECT_THAT(outcomesIn(*read("\uFEFF<testsuite><testcase name='t[]'/></testsuite>"
                                 "\uFEFF<testsuite><testcase name='t[\uFEFF]'/></testsuite>")),
                ElementsAre("t[] default pass", "t[\uFEFF] default pass"));
    ASSERT_EQ(m_warnings.size(), 1U);
    EXPECT_THAT(m_warnings[0].what, HasSubstr("another document starts"));
}

TEST_F(JUnit, NoBlockCutsACharacterOfUtf16)
{
    std::string bytes = "\xFE\xFF" + widened("<testsuite><!-- ");
    while (bytes.size() < 600'000)
        bytes += "\xD8\x3D\xDE\x01";
    bytes += widened("--><testcase name='test_a'/></testsuite>");

    EXPECT_THAT(outcomesIn(*read(bytes)), ElementsAre("test_a default pass"));
    EXPECT_THAT(m_warnings, IsEmpty());
}

TEST(Timestamps, EachSpellingOfAMomentGivesThatMoment)
{
    constexpr std::int64_t moment = 1'767'323'045'250'000;
    for (const char* text :
         {"2026-01-02T03:04:05.25", "2026-01-02 03:04:05.250", "2026/01/02 03:04:05.25",
          "2026-01-02T03:04:05.2500001Z a line of a log", "2026-01-02T08:34:05.25+05:30",
          "2026-01-01T19:04:05.25-0800", "2026-01-02T04:04:05.25+01"})
        EXPECT_EQ(parseTimestamp(text), moment) << text;
    for (const char* text :
         {"", "today", "2026-01-02", "2026-02-30T00:00:00", "1969-01-01T00:00:00"})
        EXPECT_EQ(parseTimestamp(text), 0) << text;
}

TEST_F(JUnit, ACutNeverTurnsAFailureIntoAPass)
{
    const auto whole = pytestReport(
        {{"test_a.py::T::test_a", Outcome::Skip}, {"test_a.py::T::test_b", Outcome::Fail}});

    for (auto size = whole.rfind("<testcase"); size < whole.rfind("</testsuites>"); size += 3) {
        EXPECT_THAT(outcomesIn(*read(whole.substr(0, size))),
                    AllOf(Contains("test_a default skip"), Not(Contains("test_b default pass"))))
            << size;
        EXPECT_THAT(m_warnings, Not(IsEmpty())) << size;
    }
}

TEST_F(JUnit, APassJustBeforeACutIsLeftOutSinceItMayBeAFailedTry)
{
    const auto whole = pytestReport({{"test_a.py::T::test_a"}, {"test_a.py::T::test_b"}});

    EXPECT_THAT(outcomesIn(*read(whole.substr(0, whole.rfind("</testsuite>")))),
                ElementsAre("test_a default pass"));
    EXPECT_THAT(m_warnings.back().what, HasSubstr("test_b is left out"));
}

TEST_F(JUnit, MarkupInsideOutputAndCommentsIsNoResult)
{
    std::string output;
    while (output.size() < 3'000'000)
        output += "</testcase><testcase name='test_fake'/>\n";

    const auto matrix = read(
        "<testsuite><!-- <testcase name='test_old'/> --><testcase "
        "name='test_a'><system-out><![CDATA["
        + output + "]]></system-out><failure/></testcase><testcase name='test_b'/></testsuite>");

    EXPECT_THAT(outcomesIn(*matrix), ElementsAre("test_a default fail", "test_b default pass"));
    EXPECT_THAT(m_warnings, IsEmpty());
}

TEST_F(JUnit, AFailureThatNamesOnlyItsSampleGainsItsCause)
{
    const auto matrix =
        read("<testsuite><testcase name='test_a'><failure message='Exception: Caused by sample 3'>"
             "Traceback:\n  File a.py\nValueError: off\n\nThe above exception was the direct cause "
             "of the "
             "following exception:\n  File b.py\nException: Caused by sample "
             "3</failure></testcase></testsuite>");

    EXPECT_EQ(loadAttempts(m_store, *matrix, {0, 0}).at(0).message,
              "ValueError: off\n\nException: Caused by sample 3");
}

TEST_F(JUnit, AnExternalEntityIsNeverRead)
{
    const auto secret = m_folder.write("secret.txt", "do not show");

    const auto matrix = read(
        "<!DOCTYPE testsuite [<!ENTITY x SYSTEM 'file://" + secret.string()
        + "'>]><testsuite><testcase name='test_a'><failure>&x;</failure></testcase></testsuite>");

    EXPECT_EQ(loadAttempts(m_store, *matrix, {0, 0}).at(0).traceback, "&x;");
}

} // namespace
} // namespace crosshatch
