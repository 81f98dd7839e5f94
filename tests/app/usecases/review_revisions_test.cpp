#include "app/usecases/results/review_revisions.h"
#include "tests/support/store_test.h"

#include <string>
#include <vector>

namespace crosshatch {
namespace {

class RevisionReviews : public StoreTest {
protected:
    static std::string withImports(const std::string& code)
    {
        return "import unittest\nfrom flags import A, B\n"
               "from torch.testing._internal.common_device_type import *\n"
               + code;
    }

    std::string commitTests(const std::string& code, const std::string& path = "test_a.py") const
    {
        return m_repository.commit({{path, withImports(code)}});
    }

    /// "kind: message" for each change from `base` to the working tree.
    std::vector<std::string> changesSince(const std::string& base)
    {
        m_review = reviewRevisions({{m_repository.path()}, base});
        std::vector<std::string> lines;
        lines.reserve(m_review.changes.size());
        for (const SiteChange& change : m_review.changes)
            lines.push_back(std::string(nameOf(change.kind)) + ": " + change.message());
        return lines;
    }

    ScratchRepository m_repository;
    RevisionReview m_review;
};

TEST_F(RevisionReviews, AnEditOfASiteIsJudgedByWhatItSilences)
{
    struct Edit {
        const char* before;
        const char* after;
        const char* kind;
    };
    const std::vector<Edit> edits{
        {"", "@skipXPUIf(True, 'x y')", "skip-added"},
        {"@unittest.expectedFailure", "", "skip-removed"},
        {"@skipXPUIf(True, 'x y')", "@unittest.skip('x y')", "skip-widened"},
        {"@onlyOn(['cpu', 'cuda'])", "@onlyOn(['cpu'])", "skip-widened"},
        {"@onlyOn(['cpu'])", "@onlyOn(['cpu', 'xpu'])", "skip-narrowed"},
        {"@unittest.skipIf(A, 'x y')", "@unittest.skipIf(A or B, 'x y')", "skip-widened"},
        {"@unittest.skipIf(A, 'x y')", "@unittest.skipIf(B and A, 'x y')", "skip-narrowed"},
        {"@unittest.skipUnless(A, 'x y')", "@unittest.skipUnless(A or B, 'x y')", "skip-narrowed"},
        {"@unittest.skipIf(A or B, 'x y')", "@unittest.skipIf(B, 'x y')", "skip-narrowed"},
        {"@unittest.skipIf(not A, 'x y')", "@unittest.skipIf(not (A or B), 'x y')", "skip-edited"},
        {"@unittest.skipIf(A, 'x y')", "@unittest.skipIf(B, 'x y')", "skip-edited"},
        {"@unittest.skipIf(A, 'x y')", "@unittest.skipIf(\n        A, \"other words\"\n    )", ""},
        {"@onlyOn(['cpu', 'cuda'])", "@onlyOn(('cuda', 'cpu'))", ""}};
    std::string before = "class T(TestCase):\n";
    std::string after = before;
    std::vector<std::string> expected;
    for (std::size_t at = 0; at < edits.size(); ++at) {
        const auto name = "test_" + std::to_string(at);
        const auto definition = "\n    def " + name + "(self, device): pass\n";
        before.append("    ").append(edits[at].before).append(definition);
        after.append("    ").append(edits[at].after).append(definition);
        if (*edits[at].kind)
            expected.push_back(std::string(edits[at].kind) + " T." + name);
    }
    const auto base = commitTests(before);
    commitTests(after);

    changesSince(base);
    std::vector<std::string> found;
    found.reserve(m_review.changes.size());
    for (const SiteChange& change : m_review.changes)
        found.push_back(std::string(nameOf(change.kind)) + " " + change.reach);
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(expected));
}

TEST_F(RevisionReviews, ASkipOfAClassReachesItsTestsAndNamesItsCommit)
{
    const std::string tests = "class T(Base):\n    def test_a(self): pass\n";
    const std::string start = "class Base(TestCase):\n    def test_b(self): pass\n";
    const auto base = commitTests(start + tests);
    commitTests(start + "# one\n" + tests);
    const auto culprit = commitTests(start + "@unittest.skip('slow')\n" + tests);
    commitTests(start + "@unittest.skip('slow')\n" + tests + "# two\n");

    EXPECT_THAT(changesSince(base),
                ElementsAre("skip-added: skips T.test_a and T.test_b on all devices"));
    EXPECT_EQ(m_review.changes.at(0).origin.commit.id, culprit);
}

TEST_F(RevisionReviews, OfEqualDecoratorsEachIsBlamedOnItsOwnCommit)
{
    const auto code = [](const std::string& onA, const std::string& onB) {
        return "class T(TestCase):\n    " + onA + "\n    def test_a(self): pass\n    " + onB
               + "\n    def test_b(self): pass\n";
    };
    const std::string mark = "@unittest.expectedFailure";
    const auto base = commitTests(code("", ""));
    const auto first = commitTests(code(mark, ""));
    const auto second = commitTests(code(mark, mark));

    ASSERT_EQ(changesSince(base).size(), 2U);
    EXPECT_EQ(m_review.changes[0].origin.commit.id, first);
    EXPECT_EQ(m_review.changes[1].origin.commit.id, second);
}

TEST_F(RevisionReviews, ACommitThatOnlyMovesEntriesIsNotBlamed)
{
    const auto base = commitTests("fails = {xfail('old'), xfail('kept')}\n");
    const auto addition = commitTests("fails = {xfail('old'), xfail('kept'), xfail('new')}\n");
    m_repository.commit(
        {{"test_a.py", withImports("")},
         {"fails.py", withImports("fails = {xfail('old'), xfail('kept'), xfail('new')}\n")}});
    const auto removal = commitTests("fails = {xfail('kept'), xfail('new')}\n", "fails.py");

    ASSERT_THAT(changesSince(base),
                ElementsAre(HasSubstr("skip-added"), HasSubstr("skip-removed")));
    EXPECT_EQ(m_review.changes[0].origin.commit.id, addition);
    EXPECT_EQ(m_review.changes[1].origin.commit.id, removal);
}

TEST_F(RevisionReviews, AnEditOfAHelperWidensTheSitesOfOtherFiles)
{
    commitTests("from gates import broken\nclass T(TestCase):\n    @broken\n"
                "    def test_a(self, device): pass\n");
    const auto base = commitTests("broken = skipXPUIf(True, 'x')\n", "gates.py");
    commitTests("broken = unittest.skip('x')\n", "gates.py");

    EXPECT_THAT(changesSince(base),
                ElementsAre(HasSubstr("skip-widened: skips T.test_a on xpu → all devices")));
}

TEST_F(RevisionReviews, AnAliasWithAnotherOpenConditionEditsItsSites)
{
    const auto gates = [](const std::string& arguments) {
        return "broken = unittest.skipIf(\n    " + arguments + "\n)\n";
    };
    commitTests("from gates import broken\n@broken\ndef test_a(): pass\n");
    const auto base = commitTests(gates("A, 'is broken'"), "gates.py");

    commitTests(gates("A, 'is still broken'"), "gates.py");
    EXPECT_THAT(changesSince(base), IsEmpty());
    commitTests(gates("A or B, 'is broken'"), "gates.py");
    EXPECT_THAT(changesSince(base), ElementsAre(HasSubstr("skip-edited: skips test_a")));
}

TEST_F(RevisionReviews, EntriesOfListsAndUntrackedMarkersCount)
{
    commitTests("class T(TestCase):\n    def test_a(self): pass\n");
    const auto base = m_repository.commit(
        {{"skip_list_xpu.py", "skip_dict = {'test_a.py': ('test_old', 'test_kept')}\n"}});
    m_repository.write("skip_list_xpu.py",
                       "skip_dict = {\n 'test_a.py': (\n  'test_kept',\n  'test_new',\n )}\n");
    m_repository.write("test/dynamo_skips/T.test_a", "");

    EXPECT_THAT(changesSince(base),
                ElementsAre("skip-added: leaves out test_a.py::test_new on xpu",
                            AllOf(HasSubstr("skip-added: skips T.test_a"), HasSubstr("dynamo")),
                            "skip-removed: left out test_a.py::test_old on xpu"));
    for (const SiteChange& change : m_review.changes)
        EXPECT_EQ(change.origin.certainty, Origin::Certainty::NotCommitted);
}

TEST_F(RevisionReviews, AMoveIsAChangeOnlyIfItLeavesAGuardBehind)
{
    const std::string guarded = "@unittest.skipIf(A, 'needs a')\nclass Old(TestCase):\n"
                                "    def test_stays(self): pass\n";
    const std::string kept = "    @unittest.skipIf(B, 'needs b')\n    def test_kept(self): pass\n";
    const auto base =
        commitTests(guarded + "    def test_moves_cuda(self): pass\nclass Plain(TestCase):\n" + kept
                    + "    @unittest.skip('old')\n    def test_deleted(self): pass\n");
    const auto move = commitTests(
        guarded + "class New(TestCase):\n    def test_moves(self, device): pass\n" + kept);
    m_repository.commit({{"other.py", "x = 1\n"}});

    EXPECT_THAT(changesSince(base),
                ElementsAre(AllOf(HasSubstr("lost-guard: skipped Old.test_moves_cuda"),
                                  HasSubstr("move to New.test_moves"))));
    EXPECT_EQ(m_review.changes.at(0).origin.commit.id, move);
    EXPECT_THAT(m_review.limits, IsEmpty());
}

TEST_F(RevisionReviews, AFileThatMovesWithItsSubjectChangesNoSkip)
{
    const std::string tests = "@unittest.skipIf(probe(), 'not here')\nclass T(TestCase):\n"
                              "    def test_a(self): pass\n";
    const auto base = commitTests("from old_home import probe\n" + tests);
    m_repository.git({"rm", "-q", "test_a.py"});
    commitTests("from new_home import probe\n" + tests, "sub/test_a.py");

    EXPECT_THAT(changesSince(base), IsEmpty());
}

TEST_F(RevisionReviews, ATestThatMovesUnderAGuardWidensIt)
{
    const std::string guarded = "@unittest.skip('broken')\nclass Off(TestCase):\n"
                                "    def test_a(self): pass\n";
    const std::string test = "    def test_b(self): pass\n";
    const auto base = commitTests(guarded + "class On(TestCase):\n" + test);
    commitTests(guarded + test);

    EXPECT_THAT(changesSince(base), ElementsAre(HasSubstr("skip-widened: skips Off.test_b")));
}

TEST_F(RevisionReviews, TheCommandGatesAndWritesEveryFormat)
{
    const auto base = commitTests("class T(TestCase):\n    def test_a(self, device): pass\n");
    const auto head = commitTests("class T(TestCase):\n    @skipXPUIf(True, '<b>@you')\n"
                                  "    def test_a(self, device): pass\n");
    const auto review = [&](std::vector<std::string> more) {
        more.insert(more.begin(), {"review", "--repo", m_repository.path(), "--base-rev", base});
        return crosshatch(std::move(more));
    };

    for (const auto& [arguments, status] : std::vector<std::pair<std::vector<std::string>, int>>{
             {{"--fail-on", "skip-added,lost-guard"}, 1},
             {{"--fail-on", "skip-removed"}, 0},
             {{"--fail-on", "skip-added", "--device", "cuda"}, 0},
             {{"--fail-on", "skip-added", "--device", "xpu"}, 1},
             {{"--fail-on", "skip-added", "--device", "xpuu"}, 2},
             {{"--fail-on", "regression"}, 2},
             {{"--filter", "add"}, 2},
             {{"--rev", "nowhere"}, 2},
             {{"base"}, 2}})
        EXPECT_EQ(review(arguments).status, status) << testing::PrintToString(arguments);
    EXPECT_EQ(crosshatch({"review"}).status, 2);
    for (const char* format : {"table", "markdown", "html", "csv", "jsonl"})
        EXPECT_THAT(review({"--format", format}).out,
                    AllOf(HasSubstr("skip-added"), HasSubstr("skips T.test_a on xpu"),
                          HasSubstr(head.substr(0, 7))));
    EXPECT_THAT(review({"--format", "html"}).out, Not(HasSubstr("<b>")));
    EXPECT_THAT(
        crosshatch({"review", "--repo", m_repository.path(), "--base-rev", head, "--rev", base})
            .out,
        HasSubstr("The base has 1 commit that the head lacks"));
}

TEST_F(RevisionReviews, AGateDoesNotPassAFileThatCannotBeRead)
{
    const std::string code = "class T(TestCase):\n    def test_a(self): pass\n";
    const auto base = commitTests(code);
    commitTests(code + "    @unittest.skip(((\n    def test_b(self: ]\n");

    const auto gate = crosshatch(
        {"review", "--repo", m_repository.path(), "--base-rev", base, "--fail-on", "skip-removed"});

    EXPECT_EQ(gate.status, 2);
    EXPECT_THAT(gate.err, HasSubstr("test_a.py"));
}

} // namespace
} // namespace crosshatch
