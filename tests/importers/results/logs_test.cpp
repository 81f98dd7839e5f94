#include "app/usecases/results/stored_runs.h"
#include "models/domain/text.h"
#include "tests/importers/results/opening_test.h"
#include "tests/support/paths.h"

namespace crosshatch {
namespace {

class Logs : public OpeningTest {
protected:
    static std::string sample(const std::string& name)
    {
        return contentsOf(sourcePath("tests/fixtures/results/") + name);
    }

    std::string messageAt(std::string_view name) const
    {
        return attemptsAt(name, "cpu").back().message;
    }

    const std::string m_start = "=== test session starts ===\n";
};

TEST_F(Logs, PytestReadsTheSameWithTimeStampsColoursAndAnyLineEnd)
{
    const auto log = sample("pytest.log");
    for (const auto& [before, after] :
         PackedFiles{{"", "\n"},
                     {"", "\r\n"},
                     {"2026-03-02T10:40:00.0000000Z \x1B[32m", "\x1B[0m\n"},
                     {"[2026-03-02T10:40:00.123Z] ", "\n"},
                     {"unit\tRun\t2026-03-02T10:40:00.0000000Z ", "\n"}}) {
        std::string dressed;
        for (const auto line : split(log, "\n"))
            dressed.append(before).append(line).append(after);

        EXPECT_THAT(open("cpu/console.txt", dressed),
                    UnorderedElementsAre(
                        "test_plain cpu pass", "test_inherited cpu pass", "test_noisy cpu skip",
                        "test_known cpu xfail", "test_retried cpu flaky", "test_wrong cpu fail",
                        "test_mended cpu xpass", "test_parts cpu fail", "test_messy cpu error",
                        "test_text[a b::c] cpu pass", "test.test_broken cpu error"))
            << before;
        EXPECT_EQ(warnings(), "");
        EXPECT_EQ(messageAt("test_noisy"), "needs two devices\n(found one)");
        EXPECT_EQ(messageAt("test_wrong"), "AssertionError: 3 is not the expected 4");
        EXPECT_THAT(attemptsAt("test_wrong", "cpu").back().traceback,
                    AllOf(HasSubstr("line 9"), Not(HasSubstr("quoted"))));
    }
}

TEST_F(Logs, UnittestIsReadWithItsDocstringsSubtestsAndFixtures)
{
    EXPECT_THAT(open("cpu/a.log", sample("unittest.log")),
                UnorderedElementsAre("test_plain cpu pass", "test_documented cpu pass",
                                     "test_big cpu skip", "test_known cpu xfail",
                                     "test_mended cpu xpass", "test_parts cpu fail",
                                     "test_noisy cpu error", "setUpClass cpu error"));
    EXPECT_EQ(messageAt("test_big"), "needs two devices");
    EXPECT_EQ(messageAt("test_noisy"), "KeyError: 'scale'");
    EXPECT_EQ(warnings() + caveats(), "");
}

TEST_F(Logs, AUnittestLogFindsTheRowsOfItsXml)
{
    EXPECT_THAT(open({{"cpu/a.log", "test_a (__main__.T) ... ok\nRan 1 test in 0.1s\n"},
                      {"cpu/a.xml", pytestReport({{"test_a.py::T::test_a"}})}}),
                ElementsAre("test_a cpu pass"));
}

TEST_F(Logs, AStatusThatOutputHidesIsNotGuessed)
{
    EXPECT_THAT(
        open("cpu/a.log", "test_a (m.T) ... ok\ntest_b (m.T) ... lookok\nRan 2 tests in 0.1s\n"),
        ElementsAre("test_a cpu pass"));
    EXPECT_THAT(warnings(), HasSubstr("test_b started"));
}

TEST_F(Logs, XdistPutsTheStatusFirst)
{
    EXPECT_THAT(open("cpu/a.log", m_start
                                      + "scheduling tests via LoadScheduling\n"
                                        "a.py::test_a \na.py::test_b \n[gw1] [ 50%] PASSED "
                                        "a.py::test_b \n[gw0] [100%] FAILED a.py::test_a \n"
                                        "=== short test summary info ===\nFAILED a.py::test_a - "
                                        "worker 'gw0' crashed while running\n"
                                        "=== 1 failed, 1 passed in 1.00s ===\n"),
                ElementsAre("test_a cpu error", "test_b cpu pass"));
    EXPECT_EQ(warnings(), "");
}

TEST_F(Logs, WithoutVerboseOnlyFailuresAreKnownAndItSaysSo)
{
    EXPECT_THAT(
        open("cpu/a.log",
             m_start
                 + "a.py .F. [100%]\n=== short test summary info ===\nFAILED a.py::test_b - no\n"
                   "=== 1 failed, 2 passed in 1.00s ===\n"),
        ElementsAre("test_b cpu fail"));
    EXPECT_THAT(caveats(), HasSubstr("leave tests out"));
}

TEST_F(Logs, XmlOutranksTheLogWhichAddsWhatACrashLost)
{
    const auto log = m_start
                     + "a.py::T::test_a XPASS [ 25%]\na.py::T::test_b PASSED [ "
                       "50%]\na.py::T::test_c Fatal Python error: Aborted\n"
                       "Got exit code -6 (SIGIOT)\nRetrying single test...\n"
                     + m_start
                     + "a.py::T::test_c PASSED [100%]\n=== 1 passed in 1.00s ===\nGot exit code 0\n"
                     + m_start
                     + "a.py::T::test_d \n!!! KeyboardInterrupt !!!\n=== no tests ran in 9.00s "
                       "===\nGot exit code 124\n";

    EXPECT_THAT(
        open({{"cpu/a.log", log},
              {"cpu/a.xml", pytestReport({{"test/a.py::T::test_a"}, {"test/a.py::T::test_c"}})}}),
        ElementsAre("test_a cpu pass", "test_b cpu pass", "test_c cpu flaky", "test_d cpu error"));
    EXPECT_EQ(attemptsAt("test_c", "cpu").at(0).message,
              "Got exit code -6 (SIGIOT): Fatal Python error: Aborted");
    EXPECT_THAT(messageAt("test_d"), HasSubstr("Timed out"));
}

TEST_F(Logs, ASecondRunIsARetryOnlyIfTheRunnerSaysSo)
{
    const auto failing = m_start + "a.py::test_a FAILED [100%]\n=== 1 failed in 1.00s ===\n";
    const auto passing = m_start + "a.py::test_a PASSED [100%]\n=== 1 passed in 1.00s ===\n";

    EXPECT_THAT(open("cpu/a.log", failing + passing), ElementsAre("test_a cpu fail"));
    EXPECT_THAT(open("cpu/a.log", failing + "Got exit code 1\nRetrying single test...\n" + passing),
                ElementsAre("test_a cpu flaky"));
}

TEST_F(Logs, ARetryForgivesOnlyTheRunBeforeIt)
{
    const auto run = [&](const std::string& line, const std::string& tally) {
        return m_start + "a.py::" + line + " [100%]\n=== 1 " + tally + " in 1.00s ===\n";
    };
    const std::string retry = "Got exit code 1\nRetrying single test...\n";
    const auto failing = run("test_a FAILED", "failed");
    const auto passing = run("test_a PASSED", "passed");

    EXPECT_THAT(open("cpu/a.log", failing + failing + retry + passing),
                ElementsAre("test_a cpu fail"));
    EXPECT_THAT(open("cpu/a.log", failing + run("test_b FAILED", "failed") + retry + passing),
                ElementsAre("test_a cpu fail", "test_b cpu fail"));
    EXPECT_THAT(open("cpu/a.log", failing + retry + failing + retry + passing),
                ElementsAre("test_a cpu flaky"));
}

TEST_F(Logs, AFileThatDiesOutsideItsTestsIsAnErrorInTheColumnOfItsJob)
{
    EXPECT_THAT(open("61000000001",
                     "  BUILD_ENVIRONMENT: linux-rocm-py3.10\n  TEST_CONFIG: inductor\n"
                     "nn/test_a 1/1 was successful, full logs can be found in artifacts\n"
                     "Running 1 items in this shard: test/nn/test_a.py::T::test_a\n"
                     "PRINTING LOG FILE of nn/test_b 1/2 (a.log)\nTraceback (most recent call "
                     "last):\n  File \"b.py\"\n"
                     "ImportError: no such name\nGot exit code 1\nFINISHED PRINTING LOG FILE of "
                     "nn/test_b 1/2 (a.log)\n"
                     "nn/test_b 1/2 failed!\ntest_c 1/1 failed! Received signal: SIGBUS\nTIMED "
                     "OUT: test/test_d.py::T::test_d\n"),
                UnorderedElementsAre("nn.test_b rocm/inductor error", "test_c rocm/inductor error",
                                     "test_d rocm/inductor error"));
    EXPECT_EQ(attemptsAt("nn.test_b", "rocm/inductor").at(0).message, "ImportError: no such name");
}

TEST_F(Logs, TheRunnersLastWordCountsWhereTheRestIsLost)
{
    EXPECT_THAT(open("cpu/a.log", "a.py::test_a FAILED [100%]\nFAILED a.py::test_a - off\nGot exit "
                                  "code 1\nRetrying single test...\n"
                                  "a.py::test_a FAILED [100%]\nThe following tests failed "
                                  "consistently: ['test/a.py::test_a', 'a.py::test_b[1, 2]']\n"),
                ElementsAre("test_a cpu fail", "test_b[1, 2] cpu fail"));
    EXPECT_EQ(messageAt("test_a"), "off");
}

TEST_F(Logs, ALogThatMerelyEndsInventsNoCrash)
{
    EXPECT_THAT(open("cpu/a.log", m_start + "a.py::test_a PASSED [ 50%]\na.py::test_b "),
                ElementsAre("test_a cpu pass"));
    EXPECT_THAT(warnings(), HasSubstr("test_b started, and has no result"));
}

TEST_F(Logs, OtherTextIsPassedOver)
{
    open({{"a.xml", pytestReport({{"a.py::T::test_a"}})},
          {"build.log", "ERROR: a.py::b\nok\n"},
          {"skips.txt", "a.py::test_b\na.py::test_c\n"},
          {"README.md", sample("pytest.log")}});

    EXPECT_EQ(m_summary.text(), "run1: 1 report added, 3 other files passed over");
}

TEST_F(Logs, PyTorchsReportOfAttemptsOutlivesACrash)
{
    EXPECT_THAT(
        open("a.report.xml", sample("attempts.report.xml")),
        ElementsAre("test_crash rocm error", "test_plain rocm pass", "test_retried rocm flaky"));
    EXPECT_THAT(warnings(), HasSubstr("never ends"));
}

} // namespace
} // namespace crosshatch
