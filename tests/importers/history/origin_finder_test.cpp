#include "importers/history/folder_tree.h"
#include "importers/history/origin_finder.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class History : public testing::Test {
protected:
    static std::string testFile(const std::string& decorator, const std::string& name = "test_add")
    {
        return "import unittest\n\nclass T(unittest.TestCase):\n    def test_other(self):\n        "
               "self.assertTrue(other())\n\n"
               + (decorator.empty() ? "" : "    " + decorator + "\n") + "    def " + name
               + "(self):\n        self.assertEqual(add(1, 2), 3)\n";
    }

    /// Of the last place where the working tree's file has that text.
    static Origin originIn(const std::filesystem::path& folder, const std::string& path,
                           const std::string& text)
    {
        const auto file =
            std::make_shared<SourceFile>(SourceFile{path, contentsOf(folder / path), true});
        const auto begin = static_cast<std::uint32_t>(file->text.rfind(text));
        FileHistory history(Repository(folder), "", std::make_shared<FolderTree>(folder));
        const Location site{file, begin, begin + static_cast<std::uint32_t>(text.size())};
        return findOrigins(history, {&site, 1}).front();
    }

    std::string commitBehind(const std::string& text, const std::string& path = "test_a.py") const
    {
        const Origin origin = originIn(m_repository.path(), path, text);
        return origin.certainty == Origin::Certainty::Exact ? origin.commit.id
                                                            : nameOf(origin.certainty);
    }

    std::string commitTests(const std::string& text) const
    {
        return m_repository.commit({{"test_a.py", text}});
    }

    ScratchRepository m_repository;
    const std::string m_skip = "@unittest.skipIf(ON_XPU, 'wrong sum')";
    const std::string m_first = commitTests(testFile(""));
    const std::string m_added =
        m_repository.commit({{"test_a.py", testFile(m_skip)}}, "Skip add\n\nIt is wrong.");
};

TEST_F(History, NamesTheCommitWithItsAuthorAndTheAuthorsOwnDate)
{
    m_repository.commit({{"README", "unrelated"}});

    const Origin origin = originIn(m_repository.path(), "test_a.py", m_skip);

    EXPECT_EQ(origin.commit.id, m_added);
    EXPECT_EQ(origin.commit.author, ScratchRepository::author);
    EXPECT_EQ(origin.commit.date(), ScratchRepository::date);
    EXPECT_EQ(origin.commit.subject, "Skip add");
}

TEST_F(History, ReformattingAndRewordingKeepTheOriginalCommit)
{
    const std::string reformatted =
        "@unittest.skipIf(\n        ON_XPU,\n        \"the sum is off\",\n    )";
    commitTests(testFile(reformatted));

    EXPECT_EQ(commitBehind(reformatted), m_added);
}

TEST_F(History, ARenamedFileOrTestKeepsIt)
{
    commitTests(testFile(m_skip, "test_sum"));
    m_repository.git({"mv", "test_a.py", "test_b.py"});
    m_repository.commit({});

    EXPECT_EQ(commitBehind(m_skip, "test_b.py"), m_added);
}

TEST_F(History, ASkipThatWasRemovedAndPutBackStartsAgain)
{
    commitTests(testFile(""));
    const auto again = commitTests(testFile(m_skip));

    EXPECT_EQ(commitBehind(m_skip), again);
}

TEST_F(History, AMergeIsFollowedIntoTheBranchThatHasTheSkip)
{
    m_repository.git({"checkout", "-b", "trunk", m_first});
    m_repository.commit({{"README", "unrelated"}});
    m_repository.git({"merge", "--no-edit", "main"});

    EXPECT_EQ(commitBehind(m_skip), m_added);
}

TEST_F(History, AnEntryKeepsItsCommitWhenItsListIsSorted)
{
    const auto add = commitTests("failures = [\n    xfail('mul'),\n]\n");
    const auto later = commitTests("failures = [\n    xfail('mul'),\n    xfail('abs'),\n]\n");
    commitTests("failures = [xfail(\"abs\"), xfail(\"mul\")]\n");

    EXPECT_EQ(commitBehind("xfail(\"mul\")"), add);
    EXPECT_EQ(commitBehind("xfail(\"abs\")"), later);
}

TEST_F(History, ASkipThatIsOnlyInTheWorkingTreeIsNotCommitted)
{
    m_repository.write("test_a.py", testFile("@unittest.expectedFailure\n    " + m_skip));

    EXPECT_EQ(commitBehind("@unittest.expectedFailure"), nameOf(Origin::Certainty::NotCommitted));
    EXPECT_EQ(commitBehind(m_skip), m_added);
}

TEST_F(History, AShallowCloneGivesOnlyABound)
{
    const auto tip = m_repository.commit({{"README", "unrelated"}});
    const ScratchFolder clone;
    m_repository.git(
        {"clone", "--depth=1", "file://" + m_repository.path().string(), clone.path()});

    const Origin origin = originIn(clone.path(), "test_a.py", m_skip);

    EXPECT_EQ(origin.certainty, Origin::Certainty::AtOrBefore);
    EXPECT_EQ(origin.commit.id, tip);
}

TEST_F(History, AFolderInsideARepositoryIsNotTakenForIt)
{
    const auto inner = m_repository.write("inner/file", "").parent_path();

    EXPECT_THAT(errorOf([&] { const Repository repository(inner); }), HasSubstr(inner.string()));
}

} // namespace
} // namespace crosshatch
