#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class LintGate : public StoreTest {
protected:
    Finished gate(const std::string& findings, std::vector<std::string> arguments = {}) const
    {
        arguments.insert(arguments.begin(), "lint");
        arguments.insert(arguments.end(), {"--repo", m_repository.path(), "--fail-on", findings});
        return crosshatch(arguments);
    }

    static void expectCannotJudge(const Finished& finished, const std::string& why)
    {
        EXPECT_EQ(finished.status, 2);
        EXPECT_THAT(finished.err, HasSubstr(why));
    }

    ScratchRepository m_repository;
    const std::string m_commit =
        m_repository.commit({{"test_a.py", "def test_a(): pass\n"}, {"docs/a.md", "text"}});
};

TEST_F(LintGate, PassesSourcesThatHaveNoSkips)
{
    importBundle("run", {{"cpu", {{"test_a.py::::test_a"}}}});

    EXPECT_EQ(gate("duplicate,malformed").status, 0);
    EXPECT_EQ(gate("stale", {"run"}).status, 0);
}

TEST_F(LintGate, NeedsTheRunsThatItsFindingsNeed)
{
    importBundle("run", {{"cpu", {{"test_a.py::::test_a"}}}});

    expectCannotJudge(gate("duplicate,stale"), "needs a run");
    expectCannotJudge(gate("too-broad", {"run"}), "needs two runs");
}

TEST_F(LintGate, DoesNotPassWhereItSawNothing)
{
    importBundle("run", {{"cpu", {{"test_of_another_project.py::::test_a", Outcome::XPass}}}});

    expectCannotJudge(gate("malformed", {"--path", "docs"}), "no Python file and no list");
    expectCannotJudge(gate("stale", {"run"}), "none of its test files is among the sources");
}

TEST_F(LintGate, DoesNotPassAFileThatItReadInPart)
{
    m_repository.write("test_b.py", "import unittest\n@unittest.skip('a'\ndef test_b(: pass\n");

    expectCannotJudge(gate("duplicate"), "not read in full");
    EXPECT_EQ(gate("duplicate", {"--allow-unread"}).status, 0);
}

} // namespace
} // namespace crosshatch
