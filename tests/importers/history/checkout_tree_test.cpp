#include "importers/history/checkout.h"
#include "importers/history/checkout_tree.h"
#include "importers/history/revision_range.h"
#include "tests/support/store_test.h"

namespace crosshatch {
namespace {

class SparseCheckouts : public StoreTest {
protected:
    using GitCommands = std::vector<std::vector<std::string>>;

    SparseCheckouts()
    {
        m_repository.commit({{"core/test_a.py", skipping("test_a")},
                             {"extra/deep/test_b.py", skipping("test_b")},
                             {".buildkite/test_c.py", skipping("test_c")},
                             {"core/test_gone.py", "def test_gone(): pass\n"}});
        std::filesystem::create_symlink("../extra/deep/test_b.py", m_repository / "core/link.txt");
        m_commit = m_repository.commit({});
        importBundle("run", {{"cpu", {{"extra/deep/test_b.py::::test_b", Outcome::Skip, "slow"}}}});
    }

    static std::string skipping(const std::string& test)
    {
        return "import pytest\n@pytest.mark.skip('slow')\n@pytest.mark.skip('slow')\ndef " + test
               + "(): pass\n";
    }

    Finished ask(std::vector<std::string> command, const std::filesystem::path& folder) const
    {
        command.insert(command.end(), {"--repo", folder, "--format", "jsonl"});
        return crosshatch(command);
    }

    std::string answers() const
    {
        std::string all;
        for (const auto& command : m_questions) {
            const Finished finished = ask(command, m_repository.path());
            all += std::to_string(finished.status) + finished.out + finished.err;
        }
        return all;
    }

    const GitCommands m_questions{{"skips"},
                                  {"lint", "--fail-on", "duplicate"},
                                  {"why", "run"},
                                  {"patch", "unskip", "run", "--filter", "test_b"}};
    ScratchRepository m_repository;
    std::string m_commit;
};

TEST_F(SparseCheckouts, EveryKindGivesTheAnswersOfTheWholeCheckout)
{
    const auto whole = answers();
    ASSERT_THAT(whole, AllOf(HasSubstr("extra/deep/test_b.py"), HasSubstr(".buildkite/test_c.py"),
                             HasSubstr("+++ b/extra/deep/test_b.py")));

    for (const GitCommands& kind : std::vector<GitCommands>{
             {{"sparse-checkout", "set", "--cone", "core"}},
             {{"sparse-checkout", "set", "--cone", "--sparse-index", "core"}},
             {{"sparse-checkout", "set", "--no-cone", "--no-sparse-index", "test_a.py"}},
             {{"update-index", "--index-version", "4"}, {"sparse-checkout", "set", "--cone"}},
             {{"config", "splitIndex.maxPercentChange", "100"},
              {"update-index", "--split-index"},
              {"sparse-checkout", "set", "--cone", "core"}}}) {
        for (const auto& command : kind)
            m_repository.git(command);
        ASSERT_FALSE(std::filesystem::exists(m_repository / "extra/deep/test_b.py"));

        EXPECT_EQ(answers(), whole) << testing::PrintToString(kind);
        EXPECT_TRUE(trackedFileNames(Repository(m_repository.path())).contains("test_b.py"));
        EXPECT_EQ(CheckoutTree(m_repository.path()).read("core/link.txt"), skipping("test_b"));
        m_repository.git({"sparse-checkout", "disable"});
    }
}

TEST_F(SparseCheckouts, WhatTheUserChangedOrDeletedCountsAndWhatIsLeftOutIsUnchanged)
{
    m_repository.git({"sparse-checkout", "set", "--cone", "--sparse-index", "core"});
    std::filesystem::remove(m_repository / "core/test_gone.py");
    m_repository.write("core/test_a.py", "edited");

    const CheckoutTree tree(m_repository.path());

    EXPECT_THAT(tree.pythonFiles(),
                ElementsAre(".buildkite/test_c.py", "core/test_a.py", "extra/deep/test_b.py"));
    EXPECT_EQ(tree.read("core/test_a.py"), "edited");
    EXPECT_EQ(tree.read("core/test_gone.py"), std::nullopt);
    EXPECT_THAT(Repository(m_repository.path()).changes(m_commit, ""),
                ElementsAre(testing::Field(&ChangedFile::path, "core/test_a.py"),
                            testing::Field(&ChangedFile::path, "core/test_gone.py")));
}

TEST_F(SparseCheckouts, RenamesAreFoundInsideAndOutsideTheCheckout)
{
    m_repository.git({"mv", "extra/deep/test_b.py", "extra/test_b.py"});
    const auto head = m_repository.commit({});
    m_repository.git({"sparse-checkout", "set", "--cone", "--sparse-index", "core"});
    std::filesystem::rename(m_repository / "core/test_gone.py", m_repository / "core/test_new.py");
    const auto newPaths = [&](const std::string& revision) {
        std::string paths;
        for (const auto& [from, to] :
             renamesBetween(Repository(m_repository.path()), m_commit, revision))
            paths += to + " ";
        return paths;
    };

    EXPECT_EQ(newPaths(""), "core/test_new.py extra/test_b.py ");
    EXPECT_EQ(newPaths(head), "extra/test_b.py ");
}

TEST_F(SparseCheckouts, APartialCloneThatLacksAFileFailsAndNamesIt)
{
    const auto clone = m_folder / "clone";
    m_repository.git({"config", "uploadpack.allowFilter", "true"});
    m_repository.git({"clone", "--quiet", "--filter=blob:none", "--sparse",
                      "file://" + m_repository.path().string(), clone});
    m_repository.git({"-C", clone, "sparse-checkout", "set", "core", ".buildkite"});

    for (const auto& command : m_questions) {
        const Finished finished = ask(command, clone);
        EXPECT_EQ(finished.status, 2) << command.front();
        EXPECT_THAT(finished.err, HasSubstr("test_b.py: is outside the sparse checkout"));
    }
    EXPECT_EQ(ask({"skips", "--rev", "HEAD"}, clone).status, 2);
    EXPECT_THAT(ask({"skips", "core"}, clone).out, HasSubstr("core/test_a.py"));
}

TEST_F(SparseCheckouts, ACutIndexIsAnError)
{
    const auto index = contentsOf(m_repository / ".git/index");
    for (std::size_t size = 0; size < 200; ++size) {
        m_repository.write(".git/index", index.substr(0, size));
        EXPECT_THAT(errorOf([&] { CheckoutTree(m_repository.path()).files(); }),
                    HasSubstr("index is damaged"));
    }
}

} // namespace
} // namespace crosshatch
