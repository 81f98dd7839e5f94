#include "app/usecases/sources/ledger.h"
#include "models/lint/lint_sites.h"
#include "tests/support/store_test.h"

#include <map>
#include <string>
#include <vector>

namespace crosshatch {
namespace {

using LintedFiles = std::map<std::string, std::string>;

/// "kind file:line" for each finding.
std::vector<std::string> faultsInFiles(const LintedFiles& files)
{
    const ScratchRepository repository;
    for (const auto& [path, text] : files)
        repository.write(path, text);
    Sources sources({.repository = repository.path(), .ignoresCache = true}, "");
    std::vector<std::string> lines;
    for (const LintFinding& one : lintSites(sources, readLedger(sources)).findings)
        lines.push_back(std::string(nameOf(one.kind)) + " " + one.location.place());
    return lines;
}

constexpr const char* lintedGates = R"(import functools, inspect, unittest
def factory(reason="broken"):
    def decorate(test):
        @functools.wraps(test)
        def gated(*args):
            if broken():
                raise unittest.SkipTest(reason)
            return test(*args)
        return gated
    return decorate
def delegating(reason="broken"):
    return unittest.skipIf(broken(), reason)
def marking(flag=True):
    def decorate(test):
        return test
    return decorate
def wrapper(test):
    @functools.wraps(test)
    def gated(*args):
        if broken():
            raise unittest.SkipTest("no")
        return test(*args)
    return gated
def either_way(test=None, *, reason="broken"):
    def decorate(inner):
        @functools.wraps(inner)
        def gated(*args):
            return inner(*args)
        return gated
    if test:
        return decorate(test)
    return decorate
def knows_classes(test):
    if inspect.isclass(test):
        return unittest.skip("no")(test)
    def gated(*args):
        return test(*args)
    return gated
def flagging(test):
    test.slow = True
    return test
def running(test):
    def gated(self):
        return harness(test)(self)
    return gated
)";

TEST(LintFaults, ADecoratorThatLeavesNoTestBehindIsMalformed)
{
    struct Use {
        const char* decorator;
        bool isFaultOnMethod;
        bool isFaultOnClass;
    };
    const std::vector<Use> uses{{"factory", true, true},
                                {"factory()", false, true},
                                {"delegating", true, true},
                                {"delegating('x')", false, false},
                                {"marking", true, true},
                                {"marking()", false, false},
                                {"wrapper", false, true},
                                {"either_way", false, true},
                                {"either_way(reason='x')", false, true},
                                {"knows_classes", false, false},
                                {"flagging", false, false},
                                {"running", false, false},
                                {"unittest.skip", false, false},
                                {"onlyCUDA", false, true},
                                {"unknown_to_us", false, false}};
    LintedFiles files{{"gates.py", lintedGates}};
    std::vector<std::string> expected;
    for (const auto& [decorator, isFaultOnMethod, isFaultOnClass] : uses) {
        const auto path = "test_" + std::to_string(10 + files.size()) + ".py";
        const auto line = "@" + std::string(decorator) + "\n";
        files[path] = "import unittest\nfrom gates import *\n"
                      "from torch.testing._internal.common_device_type import onlyCUDA\n"
                      "class TestA(unittest.TestCase):\n    ";
        files[path].append(line).append("    def test_a(self): pass\n").append(line);
        files[path].append("class TestB(unittest.TestCase):\n    def test_b(self): pass\n");
        files[path].append(line).append("class Helper:\n    pass\n");
        if (isFaultOnMethod)
            expected.push_back("malformed " + path + ":5");
        if (isFaultOnClass)
            expected.push_back("malformed " + path + ":7");
    }

    EXPECT_EQ(faultsInFiles(files), expected);
}

TEST(LintFaults, ASiteIsShadowedOnlyIfItTellsNothingOfItsOwn)
{
    EXPECT_THAT(faultsInFiles({{"test_a.py", R"(import unittest
from torch.testing._internal.common_device_type import *
fails = {
    skip("add"),
    skip("add", device_type="xpu"),
    skip("mul"),
    skip("mul", device_type="xpu"),  # hangs the driver
    skip("sub"),  # too slow for now
    xfail("sub", device_type="xpu"),
}
class T(TestCase):
    @unittest.skip("flaky")
    @unittest.skipIf(IS_WINDOWS, "needs fork")
    def test_a(self): pass
    @unittest.skip("hangs")
    @skipXPUIf(True, "hangs")
    def test_b(self): pass
    @unittest.skip("flaky")
    @unittest.skip("wrong answer")
    def test_c(self): pass
)"}}),
                ElementsAre("shadowed test_a.py:5", "shadowed test_a.py:16"));
}

constexpr const char* lintedEntries = R"(import unittest
from torch.testing._internal.opinfo.core import DecorateInfo, OpInfo
db = [OpInfo("add", skips=(
    DecorateInfo(unittest.skip("a"), "TestOps", "test_out"),
    DecorateInfo(unittest.skip("b"), "TestGone"),
    DecorateInfo(unittest.skip("c"), "TestOps", "test_ou"),
))]
)";

TEST(LintFaults, AnEntryForAClassOrTestThatExistsNowhereMatchesNothing)
{
    EXPECT_THAT(faultsInFiles({{"ops.py", lintedEntries},
                               {"test_ops.py",
                                "\xEF\xBB\xBF"
                                "class TestOps(TestCase):\r\n\tdef test_out(self): pass\r\n"}}),
                ElementsAre("matches-nothing ops.py:5", "matches-nothing ops.py:6"));
}

TEST(LintFaults, EntriesAreNotJudgedWithoutTheirTests)
{
    EXPECT_THAT(faultsInFiles({{"ops.py", lintedEntries}}), IsEmpty());
    EXPECT_THAT(
        faultsInFiles({{"skip_list_common.py", "skip_dict = {'test_a_xpu.py': ('test_x_xpu',)}"},
                       {"test_a_xpu.py", "from test_a import (\n    TestUpstream,\n)\n"},
                       {"own/test_a.py", "class TestUpstream: pass\n"}}),
        IsEmpty());
}

TEST(LintFaults, AGeneratedNameIsNotDead)
{
    EXPECT_THAT(
        faultsInFiles({{"test/test_a.py", "class MiscTests(TestCase):\n    def test_a(self): pass\n"
                                          "class Heir(Elsewhere):\n    pass\n"},
                       {"test/test_b.py", "class Made(TestCase):\n    pass\nsetattr(Made, n, f)\n"},
                       {"test/dynamo_skips/MiscTestsCPU.test_a_cpu_int8", ""},
                       {"test/dynamo_skips/DynamicMiscTests.test_a_dynamic", ""},
                       {"test/dynamo_skips/CPython313-test_a-MiscTests.test_a", ""},
                       {"test/dynamo_skips/Heir.test_inherited", ""},
                       {"test/dynamo_skips/Made.test_made", ""},
                       {"test/dynamo_skips/MiscTests.test_gone", ""},
                       {"test/dynamo_skips/Renamed.test_a", ""}}),
        ElementsAre("matches-nothing test/dynamo_skips/MiscTests.test_gone:1",
                    "matches-nothing test/dynamo_skips/Renamed.test_a:1"));
}

TEST(LintFaults, ANodeIdIsDeadOnlyWhereThatIsCertain)
{
    const std::vector<std::pair<std::string, bool>> ids{
        {"test/test_a.py::test_cast[fp8]", false},
        {"test/test_a.py::test_cast[cuda-fp16]", false},
        {"test/test_a.py::test_cast[fp4]", true},
        {"test/test_a.py::test_grid[2-True]", false},
        {"test/test_a.py::test_grid[3-True]", true},
        {"test/test_a.py::test_open[anything]", false},
        {"test/test_a.py::test_twice[a1]", false},
        {"test/test_a.py::test_moved", true},
        {"test/test_a.py::TestGone::test_cast", true},
        {"test/test_gone.py::test_cast", true},
        {"test/test_b.py::test_moved", false}};
    std::string list;
    std::vector<std::string> expected;
    for (std::size_t line = 1; const auto& [id, isDead] : ids) {
        list += id + "\n";
        if (isDead)
            expected.push_back("matches-nothing skiplist.txt:" + std::to_string(line));
        ++line;
    }

    EXPECT_EQ(faultsInFiles({{"skiplist.txt", list},
                             {"test/test_b.py", "def test_moved(): pass\n"},
                             {"test/test_a.py", R"(import pytest
@pytest.mark.parametrize("kind", ["fp16", "fp8"])
def test_cast(kind, device): pass
@pytest.mark.parametrize("n, flag", [(1, False), (2, True)])
def test_grid(n, flag): pass
@pytest.mark.parametrize("kind", kinds())
def test_open(kind): pass
@pytest.mark.parametrize("kind", ["a", "a"])
def test_twice(kind): pass
)"}}),
              expected);
}

TEST(LintFaults, AListForAnotherCheckoutHasNoDeadFiles)
{
    EXPECT_THAT(faultsInFiles({{"test/test_own.py", "def test_a(): pass\n"},
                               {"skiplist.txt", "test/test_own.py::test_a\ntest/test_x.py::test_a\n"
                                                "test/test_y.py::test_a\n"}}),
                IsEmpty());
}

} // namespace
} // namespace crosshatch
