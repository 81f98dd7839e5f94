#include "app/usecases/results/stored_runs.h"
#include "app/usecases/sources/ledger.h"
#include "models/lint/lint_sites.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class Lint : public StoreTest {
protected:
    /// The code starts at line 2.
    void writeTests(const std::string& code) const
    {
        m_repository.write(
            "test_a.py",
            "import unittest; from torch.testing._internal.common_device_type import *" + code);
    }

    /// "kind file:line" for each.
    std::vector<std::string> findings(const std::vector<std::string>& runNames = {})
    {
        std::vector<MatrixPtr> runs;
        runs.reserve(runNames.size());
        for (const std::string& name : runNames)
            runs.push_back(loadMatrix(m_store, "", name));
        Sources sources({m_repository.path()}, "");
        m_found = lintSites(sources, readLedger(sources), runs).findings;
        std::vector<std::string> lines;
        lines.reserve(m_found.size());
        for (const LintFinding& one : m_found)
            lines.push_back(std::string(nameOf(one.kind)) + " " + one.location.place());
        return lines;
    }

    ScratchRepository m_repository;
    LintFindings m_found;
};

TEST_F(Lint, CopiesAndCoveredEntriesAreFoundByMeaning)
{
    writeTests(R"(
fails = {
    xfail("add", dtypes=(torch.int8, torch.bool)),
    xfail('add', '', dtypes=[torch.bool, torch.int8]),
    xfail("mul", device_type="xpu"),
    skip("mul"),
    xfail("sub"),
    skip("sub", device_type="xpu"),
}
other = {xfail("sub")}
)");

    EXPECT_THAT(findings(), ElementsAre("duplicate test_a.py:4", "shadowed test_a.py:5"));
    EXPECT_EQ(m_found[0].related.at(0).line, 3U);
}

TEST_F(Lint, DecoratorsWithUnknownConditionsAreCopiesOnlyIfTheyReadAlike)
{
    writeTests(R"(
class T(TestCase):
    @unittest.skipIf(a(), "x")
    @unittest.skipIf(b(), "x")
    @unittest.skipIf(a( ), 'x')
    @skipXPUIf(1, "x")
    def test_a(self): pass
@unittest.skip("all")
class U(TestCase):
    @unittest.expectedFailure
    def test_a(self): pass
)");

    EXPECT_THAT(findings(), ElementsAre("duplicate test_a.py:5", "matches-nothing test_a.py:6"));
}

TEST_F(Lint, TheSlipsOfASkipListAreFound)
{
    writeTests("\ndef test_x(): pass\n");
    m_repository.write("test_b.py", "");
    m_repository.write("skip_list_common.py", R"(skip_dict = {
    "test_a.py": (
        "test_x_xpu",
        "test_x_xpu_int8",
        "test_y"
        "test_z",
        "TEST_X_XPU",
    ),
    "test_a.pyy": ("test_x",),
    "nn\test_a.py": ("test_x",),
    "test_gone.py": None,
})");
    m_repository.write("skip_list_win.py", "skip_dict = {'test_b.py': ('test_x',)}");

    EXPECT_THAT(findings(),
                ElementsAre("shadowed skip_list_common.py:4", "malformed skip_list_common.py:5",
                            "duplicate skip_list_common.py:7", "malformed skip_list_common.py:9",
                            "malformed skip_list_common.py:10",
                            "matches-nothing skip_list_common.py:11",
                            "matches-nothing skip_list_win.py:1"));
}

TEST_F(Lint, TheSlipsOfAJsonListAreFound)
{
    m_repository.write("disabled.json", R"j({
"test_a (__main__.T)": ["", []],
"test_a (__main__.TCPU)": ["", []],
"test_b (__main__.X_a.B)": ["", ["amiga"]],
"test_b (__main__.X_b.B)": ["", []],
"test_c": ["", []],
"test_a (__main__.T)": ["", []]
})j");

    EXPECT_THAT(findings(), ElementsAre("shadowed disabled.json:3", "malformed disabled.json:4",
                                        "malformed disabled.json:6", "duplicate disabled.json:7"));
}

TEST_F(Lint, AJsonListThatCannotBeLoadedIsNotPassedOver)
{
    m_repository.write("disabled.json", "// ours\n{\"test_a (__main__.T)\": [\"\", []]}");

    EXPECT_THAT(findings(), ElementsAre("malformed disabled.json:2"));
}

TEST_F(Lint, AnEntryMatchesNothingByTheSourcesAndNotByAPartialRun)
{
    writeTests(R"(
db = [OpInfo("add"), OpInfo("mul")]
class T(TestCase):
    @ops(db)
    @skipOps({xfail("mul"),
              xfail("mull")})
    def test_a(self, device, dtype, op): pass
    def test_not_run(self, device): pass
instantiate_device_type_tests(T, globals())
)");
    m_repository.write("disabled.json", R"j({"test_not_run_cpu (__main__.TCPU)": ["", []],
"test_gone_cpu (__main__.TCPU)": ["", []],
"test_a (__main__.Gone)": ["", []]})j");
    importBundle("run", {{"cpu", {{"test_a.py::TCPU::test_a_add_cpu_int8"}}}});

    EXPECT_THAT(findings({"run"}),
                ElementsAre("matches-nothing disabled.json:2", "matches-nothing disabled.json:3",
                            "matches-nothing test_a.py:6"));
}

TEST_F(Lint, AnExpectedFailureThatPassesAndADisabledTestThatPassesAreStale)
{
    writeTests(R"(
class T(TestCase):
    @unittest.expectedFailure
    def test_a(self): pass
    def test_b(self): pass
)");
    m_repository.write("disabled.json", R"j({"test_b (__main__.T)": ["", []]})j");
    importBundle("run",
                 {{"cpu", {{"test_a.py::T::test_a", Outcome::XPass}, {"test_a.py::T::test_b"}}},
                  {"xpu", {{"test_a.py::T::test_a", Outcome::XFail}}}});

    EXPECT_THAT(findings({"run"}), ElementsAre("stale disabled.json:1", "stale test_a.py:3"));
    EXPECT_THAT(m_found[1].message, HasSubstr("narrow it"));
    EXPECT_EQ(m_found[1].cells.size(), 1U);
}

TEST_F(Lint, ASkipIsTooBroadOnlyIfAnotherRunShowsThatLessWouldDo)
{
    writeTests(R"(
@unittest.skip("x")
class T(TestCase):
    def test_a(self): pass
    def test_b(self): pass
class U(TestCase):
    @unittest.skip("x")
    def test_c(self): pass
    @unittest.skip("x")
    def test_d(self): pass
)");
    const auto cases = [](Outcome a, Outcome b, Outcome c, Outcome d) {
        return ReportedCases{{"test_a.py::T::test_a", a, "x"},
                             {"test_a.py::T::test_b", b, "x"},
                             {"test_a.py::U::test_c", c, "x"},
                             {"test_a.py::U::test_d", d, "x"}};
    };
    using enum Outcome;
    importBundle("old",
                 {{"cpu", cases(Fail, Pass, Pass, Fail)}, {"xpu", cases(Fail, Pass, Fail, Fail)}});
    importBundle("new",
                 {{"cpu", cases(Skip, Skip, Skip, Skip)}, {"xpu", cases(Skip, Skip, Skip, Skip)}});

    EXPECT_THAT(findings({"new"}), IsEmpty());
    EXPECT_THAT(findings({"old", "new"}),
                ElementsAre("too-broad test_a.py:2", "too-broad test_a.py:7"));
    EXPECT_THAT(m_found[1].message, HasSubstr("test_c of U on cpu, which passed in old"));
}

TEST_F(Lint, TheCommandFailsOnlyOnTheFindingsThatItIsGiven)
{
    writeTests("\nfails = [xfail('add'), xfail('add')]\n");
    const auto lint = [&](const char* kinds) {
        return crosshatch(
            {"lint", "--repo", m_repository.path(), "--format", "jsonl", "--fail-on", kinds});
    };

    EXPECT_EQ(lint("stale,duplicate").status, 1);
    EXPECT_EQ(lint("malformed").status, 0);
    EXPECT_EQ(lint("stail").status, 2);
    EXPECT_THAT(lint("malformed").out,
                HasSubstr(R"({"finding":"duplicate","file":"test_a.py","line":2,"message":)"));
}

} // namespace
} // namespace crosshatch
