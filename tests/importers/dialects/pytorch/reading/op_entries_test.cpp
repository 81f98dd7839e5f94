#include "tests/importers/dialects/pytorch/reading/cause_test.h"

namespace crosshatch {
namespace {

using OpEntries = CauseTest;
using testing::StartsWith;

TEST_F(OpEntries, TheyAreSitesHoweverTheyAreWritten)
{
    m_repository.write("entries.py", R"(
from torch.testing._internal.common_device_type import skip, xfail
def broken(name, on=None, hangs=False): return skip(name) if hangs else xfail(name, device_type=on)
def row(name, on): return (name, "", on, None, True)
def rows(*names): return [(name, "", None, None, True) for name in names]
)");
    m_repository.write("shorter.py",
                       "from entries import *\ndef on_cpu(name): return broken(name, 'cpu')\n");
    writeTests(R"(
from known import failures
class T(TestCase):
    @ops(op_db)
    @skipOps(failures)
    def test_a(self, device, dtype, op): pass
)");
    for (const auto& [list, site] : std::map<std::string, std::string>{
             {"[broken('mul'), broken('add', on='cpu')]", "broken('add', on='cpu')"},
             {"[on_cpu('add')]", "on_cpu('add')"},
             {"{row('add', 'cuda'), row('add', 'cpu')}", "row('add', 'cpu')"},
             {"[('add', '', 'cuda', None, True), ('add', '', None, (torch.int8,), True)]",
              "('add', '', None, (torch.int8,), True)"},
             {"[SkipSpec('add', '', 'cpu', None, expected_failure=True)]",
              "SkipSpec('add', '', 'cpu', None, expected_failure=True)"},
             {"[] + rows('mul', 'add')", "'add'"},
             {"[broken('a' + end) for end in ('bs', 'dd')]", "'dd'"},
             {"{on_cpu(name) for name in ['add', 'mul']}", "'add'"}}) {
        m_repository.write("known.py",
                           "import torch\nfrom shorter import *\nfailures = " + list + "\n");

        EXPECT_THAT(causesOf("TCPU::test_a_add_cpu_int8", Outcome::XFail),
                    ElementsAre(StartsWith(site + ": ")));
        const auto listed = crosshatch({"skips", "--repo", m_repository.path(), "--no-history",
                                        "--no-cache", "--format", "jsonl", "known.py"});
        EXPECT_THAT(listed.out, HasSubstr(R"("target":"add")")) << list;
    }
}

TEST_F(OpEntries, OtherRowsOfFiveAreNoSites)
{
    m_repository.write(
        "known.py", "sizes = [('add', 'big', 'left', None, True), ('a', 'b', None, 3, False)]\n");

    EXPECT_THAT(crosshatch({"skips", "--repo", m_repository.path(), "--no-history", "--no-cache",
                            "--format", "jsonl"})
                    .out,
                IsEmpty());
}

TEST_F(OpEntries, UnskipTakesOutTheStaleOneAndLintFindsARepeat)
{
    m_repository.write("entries.py",
                       "from torch.testing._internal.common_device_type import xfail\n"
                       "def broken(name): return xfail(name)\n");
    writeTests(R"(
from known import failures
op_db = [OpInfo("add"), OpInfo("mul")]
class T(TestCase):
    @ops(op_db)
    @skipOps(failures)
    def test_a(self, device, dtype, op): pass
)");
    importBundle("run", {{"cpu",
                          {{"test_a.py::TCPU::test_a_add_cpu_int8", Outcome::XPass},
                           {"test_a.py::TCPU::test_a_mul_cpu_int8", Outcome::XFail}}}});
    for (const auto& [form, tail] : std::map<std::string, std::string>{
             {"broken('@')", ""}, {"('@', '', None, None, True)", ""}, {"'@'", "]]"}}) {
        const auto line = [written = form](const char* op) {
            return "    " + std::string(written).replace(written.find('@'), 1, op) + ",\n";
        };
        m_repository.write("known.py",
                           "from entries import broken\nfailures = ["
                               + std::string(tail.empty() ? "" : "broken(op) for op in [") + "\n"
                               + line("add") + line("mul") + line("mul")
                               + (tail.empty() ? "]" : tail) + "\n");

        EXPECT_THAT(
            crosshatch({"patch", "unskip", "run", "--repo", m_repository.path(), "--allow-wider"})
                .out,
            HasSubstr("\n-" + line("add") + " " + line("mul") + " " + line("mul")))
            << form;
        EXPECT_THAT(crosshatch({"lint", "--repo", m_repository.path(), "--format", "jsonl"}).out,
                    HasSubstr(R"("finding":"duplicate","file":"known.py","line":5)"))
            << form;
    }
}

} // namespace
} // namespace crosshatch
