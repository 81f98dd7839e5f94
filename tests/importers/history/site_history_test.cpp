#include "app/usecases/sources/ledger.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class SiteHistory : public testing::Test {
protected:
    /// Of the last site whose source or path has that text.
    static Origin originIn(const std::filesystem::path& folder, std::string_view text)
    {
        Sources sources({folder}, "");
        const Ledger ledger = readLedger(sources);
        const auto origins = originsOf(sources, ledger);
        for (auto at = ledger.sites.size(); at-- > 0;) {
            const Location& site = ledger.sites[at].location;
            if (site.text().find(text) != text.npos || site.file->path.ends_with(text))
                return origins[at];
        }
        throw std::runtime_error("no site has " + std::string(text));
    }

    std::string since(std::string_view text) const
    {
        const Origin origin = originIn(m_repository.path(), text);
        return origin.certainty == Origin::Certainty::Exact ? origin.commit.id
                                                            : nameOf(origin.certainty);
    }

    std::string commitGate(const std::string& decorator) const
    {
        return m_repository.commit(
            {{"test_a.py", "from unittest import *\nclass T(TestCase):\n    " + decorator
                               + "\n    def test_a(self): pass\n"}});
    }

    std::string commitList(const std::string& entries) const
    {
        return m_repository.commit({{"skip_list.py", "skip_dict = {" + entries + "}\n"}});
    }

    std::vector<std::string> blameOf(const std::string& path, std::uint32_t last) const
    {
        Sources sources({m_repository.path()}, "");
        std::vector<std::string> commits;
        for (const Origin& line :
             sources.blame({path, contentsOf(m_repository / path), true}, 1, last))
            commits.push_back(line.commit.id.empty() ? nameOf(line.certainty) : line.commit.id);
        return commits;
    }

    ScratchRepository m_repository;
};

TEST_F(SiteHistory, ANameKeepsItsCommitInItsListButNotInAnother)
{
    const auto first = commitList("'a.py': ('test_x', 'test_y'), 'b.py': None");
    const auto second = commitList("\n  \"b.py\": (\"test_y\",),\n  \"a.py\": [\"test_x\"],\n");

    EXPECT_EQ(since("test_x"), first);
    EXPECT_EQ(since("test_y"), second);
}

TEST_F(SiteHistory, ACopyInAListHasItsOwnCommit)
{
    commitList("'a.py': ('test_x', 'test_y')");
    const auto copied = commitList("'a.py': ('test_x', 'test_y', 'test_x')");

    EXPECT_EQ(since("test_x"), copied);
}

TEST_F(SiteHistory, ANameThatComesFromAnAllowListIsNew)
{
    m_repository.commit({{"base.py", "allowed = {'test_x'}\n"}});
    const auto disabled = m_repository.commit({{"base.py", "DISABLED = {'TXLA': {'test_x'}}\n"}});

    EXPECT_EQ(since("test_x"), disabled);
}

TEST_F(SiteHistory, AJsonEntryKeepsItThroughANewReasonAndACopyOfItsFile)
{
    const std::string other =
        R"j("test_y (__main__.T)": ["", []], "test_z (__main__.T)": ["", []])j";
    const auto added = m_repository.commit(
        {{"disabled.json", R"j({"test_x (__main__.T)": ["", []], )j" + other + "}"}});
    const auto edited = "{" + other + R"j(, "test_x (__main__.T)": ["why", ["rocm"]]})j";
    const auto narrowed = m_repository.commit({{"disabled.json", edited}});
    m_repository.commit({{"disabled2.json", edited}});

    const Origin origin = originIn(m_repository.path(), "test_x");

    EXPECT_EQ(origin.commit.id, added);
    EXPECT_EQ(origin.path, "disabled.json");
    ASSERT_EQ(origin.scopeChanges.size(), 1U);
    EXPECT_EQ(origin.scopeChanges[0].commit.id, narrowed);
}

TEST_F(SiteHistory, AMarkerKeepsItWhenItsFolderMovesButNotWhenItsKindChanges)
{
    const auto added =
        m_repository.commit({{"a/dynamo_skips/T.test_x", ""}, {"a/dynamo_skips/T.test_y", ""}});
    m_repository.git({"mv", "a", "b"});
    m_repository.commit({});
    m_repository.git({"rm", "b/dynamo_skips/T.test_y"});
    const auto changed = m_repository.commit({{"b/dynamo_expected_failures/T.test_y", ""}});

    EXPECT_EQ(since("T.test_x"), added);
    EXPECT_EQ(since("T.test_y"), changed);
}

TEST_F(SiteHistory, AGateInAPatchKeepsItWhenThePatchIsMadeAgain)
{
    const auto patch = [](const std::string& line) {
        return "--- a/t.py\n+++ b/t.py\n@@ -" + line + ",1 +" + line
               + ",2 @@\n+    @unittest.skip('vendor')\n     def test_a(self):\n";
    };
    const auto added = m_repository.commit({{"t.py.patch", patch("5")}});
    m_repository.commit({{"t.py.patch", patch("70")}});

    EXPECT_EQ(since("vendor"), added);
}

TEST_F(SiteHistory, LaterChangesOfScopeAreListedNewestFirst)
{
    const auto added = commitGate("@skipIf(A, 'slow')");
    const auto widened = commitGate("@skipIf(A or B, 'slow')");
    commitGate("@skipIf(A or B,\n        'too slow')");
    const auto turned = commitGate("@skipUnless(C, 'too slow')");

    const Origin origin = originIn(m_repository.path(), "slow");

    EXPECT_EQ(origin.commit.id, added);
    EXPECT_EQ(origin.line, 3U);
    ASSERT_EQ(origin.scopeChanges.size(), 2U);
    EXPECT_EQ(origin.scopeChanges[0].commit.id, turned);
    EXPECT_EQ(origin.scopeChanges[1].commit.id, widened);
    EXPECT_EQ(origin.scopeChanges[1].before, "@skipIf(A, 'slow')");
    EXPECT_EQ(origin.scopeChanges[1].after, "@skipIf(A or B, 'slow')");
}

TEST_F(SiteHistory, ANarrowedEntryIsTheSameAndOneForAnotherDeviceIsNot)
{
    const auto commitEntry = [&](const std::string& entry) {
        return m_repository.commit({{"fails.py", "from x import xfail\nfails = {" + entry + "}"}});
    };
    const auto added = commitEntry("xfail('add')");
    commitEntry("xfail('add', device_type='xpu', dtypes=(torch.int8, torch.bool))");
    EXPECT_EQ(since("add"), added);

    const auto moved = commitEntry("xfail('add', device_type='mps', dtypes=(torch.int8,))");
    EXPECT_EQ(since("add"), moved);
}

TEST_F(SiteHistory, APartialCloneGivesABoundAndALinkedWorktreeTheAnswer)
{
    const auto added = commitGate("@skip('slow')");
    const auto last = commitGate("@skip( 'slow' )");
    const ScratchFolder others;
    m_repository.git({"config", "uploadpack.allowFilter", "true"});
    m_repository.git({"clone", "--filter=blob:none", "file://" + m_repository.path().string(),
                      others / "partial"});
    m_repository.git({"worktree", "add", "--detach", others / "linked"});

    const Origin bound = originIn(others / "partial", "slow");

    EXPECT_EQ(bound.certainty, Origin::Certainty::AtOrBefore);
    EXPECT_EQ(bound.commit.id, last);
    EXPECT_EQ(originIn(others / "linked", "slow").commit.id, added);
}

TEST_F(SiteHistory, ConvertedLineEndingsAndAnUncommittedRenameAreNoEdits)
{
    const auto added = commitGate("@skip('slow')");
    m_repository.git({"mv", "test_a.py", "test_b.py"});
    m_repository.write("test_b.py", "from unittest import *\r\nclass T(TestCase):\r\n    "
                                    "@skip('slow')\r\n    def test_a(self): pass\r\n");

    EXPECT_EQ(since("slow"), added);
    EXPECT_THAT(blameOf("test_b.py", 4), testing::Each(added));
}

TEST_F(SiteHistory, PlainBlameNamesTheLastCommitToTouchEachLine)
{
    const auto first = m_repository.commit({{"a.py", "one\ntwo\nthree\nfour\n"}});
    const auto second = m_repository.commit({{"a.py", "zero\none\nthree\nFOUR\n"}});
    m_repository.write("a.py", "zero\none\nnew\nthree\nFOUR");

    EXPECT_THAT(blameOf("a.py", 6),
                ElementsAre(second, first, "not-committed", first, second, "no-history"));
}

TEST_F(SiteHistory, TheIntroducingDiffIsOfThatCommitAndItsLinksAreOfTheRemote)
{
    commitGate("");
    m_repository.git({"remote", "add", "origin", "git@example.org:team/tests.git"});
    commitGate("@skip('slow')");
    m_repository.git({"commit", "--amend", "-m", "Skip it (#12)\n\nSee #7"});
    commitGate("@skip(\"slow\")");

    const Origin origin = originIn(m_repository.path(), "slow");

    EXPECT_THAT(Sources({m_repository.path()}, "").introducingDiff(origin),
                HasSubstr("\n+    @skip('slow')\n"));
    EXPECT_EQ(origin.commit.url, "https://example.org/team/tests/commit/" + origin.commit.id);
    EXPECT_THAT(
        origin.commit.links,
        ElementsAre(Link{Link::Kind::PullRequest, "#12", "https://example.org/team/tests/pull/12"},
                    Link{Link::Kind::Issue, "#7", "https://example.org/team/tests/issues/7"}));
}

TEST_F(SiteHistory, LinksFollowAnAliasOfTheRemoteButNotAMirror)
{
    commitGate("@skip('slow')");
    m_repository.git({"config", "url.https://other.example/.insteadOf", "ex"});
    m_repository.git({"config", "url.git@example.org:.insteadOf", "ex:"});
    m_repository.git({"config", "url.https://mirror.example/.insteadOf", "https://example.org/"});

    for (const char* url : {"ex:team/tests", "https://example.org/team/tests"}) {
        m_repository.git({"config", "remote.origin.url", url});

        EXPECT_THAT(originIn(m_repository.path(), "slow").commit.url,
                    testing::StartsWith("https://example.org/team/tests/commit/"));
    }
}

} // namespace
} // namespace crosshatch
