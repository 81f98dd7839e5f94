#include "tests/support/paths.h"
#include "tests/support/store_test.h"

#include <unistd.h>

namespace crosshatch {
namespace {

class AnotherUsersRepository : public testing::Test {
protected:
    void SetUp() override
    {
        m_repository.commit({{"test_a.py", "def test_a(): pass\n"}});
        m_repository.git({"config", "safe.directory", "*"});
        if (geteuid() != 0 || runProgram({"chown", "-R", "4242", m_repository.path()}).status != 0)
            GTEST_SKIP() << "only root can give a folder away";
    }

    bool opensWith(std::vector<std::string> variables) const
    {
        variables.insert(variables.begin(),
                         {"env", "-u", "SUDO_UID", "-u", "XDG_CONFIG_HOME", "-u",
                          "GIT_CONFIG_COUNT", "-u", "GIT_CONFIG_GLOBAL",
                          "HOME=" + m_home.path().string(), "GIT_CONFIG_NOSYSTEM=1"});
        variables.insert(variables.end(),
                         {builtPath("crosshatch"), "skips", "--repo", m_repository.path()});
        const Finished finished = runProgram(variables);
        if (finished.status != 0) {
            EXPECT_THAT(finished.out, HasSubstr("belongs to another user"));
        }
        return finished.status == 0;
    }

    std::string listing(const std::string& file, const std::vector<std::string>& values) const
    {
        std::string text = "[safe]\n";
        for (const std::string& value : values)
            text += "\tdirectory = " + value + "\n";
        return m_home.write(file, text);
    }

    bool opensIfListed(const std::vector<std::string>& values) const
    {
        listing(".gitconfig", values);
        return opensWith({});
    }

    ScratchRepository m_repository;
    ScratchFolder m_home;
};

TEST_F(AnotherUsersRepository, CannotVouchForItself)
{
    EXPECT_FALSE(opensWith({}));
}

TEST_F(AnotherUsersRepository, OpensIfListedByNameByAFolderAboveOrByAStar)
{
    const std::string path = m_repository.path();
    std::filesystem::create_symlink(path, m_home / "link");

    EXPECT_TRUE(opensIfListed({"*"}));
    EXPECT_TRUE(opensIfListed({path, "/elsewhere"}));
    EXPECT_TRUE(opensIfListed({"~/link"}));
    EXPECT_TRUE(opensIfListed({m_repository.path().parent_path() / "*"}));
    EXPECT_FALSE(opensIfListed({m_repository.path().parent_path()}));
    EXPECT_FALSE(opensIfListed({path + "/*"}));
    EXPECT_FALSE(opensIfListed({path.substr(0, path.size() - 1) + "*"}));
}

TEST_F(AnotherUsersRepository, AnEmptyValueTakesBackThoseBeforeIt)
{
    EXPECT_FALSE(opensIfListed({"*", ""}));
    EXPECT_TRUE(opensIfListed({"", "*"}));

    m_home.write(".gitconfig", "[safe]\n\tdirectory\n");
    EXPECT_FALSE(
        opensWith({"GIT_CONFIG_NOSYSTEM=0", "GIT_CONFIG_SYSTEM=" + listing("all", {"*"})}));
}

TEST_F(AnotherUsersRepository, EachScopeThatGitTrustsCounts)
{
    const auto all = listing("all", {"*"});

    EXPECT_TRUE(opensWith({"GIT_CONFIG_NOSYSTEM=0", "GIT_CONFIG_SYSTEM=" + all}));
    EXPECT_FALSE(opensWith({"GIT_CONFIG_SYSTEM=" + all}));
    EXPECT_TRUE(opensWith({"GIT_CONFIG_GLOBAL=" + all}));
    EXPECT_TRUE(opensWith(
        {"GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=Safe.Directory", "GIT_CONFIG_VALUE_0=*"}));
    EXPECT_TRUE(opensWith({"GIT_CONFIG_PARAMETERS='a.b'='it'\\''s x' 'safe.directory'='*'"}));

    m_home.write(".config/git/config", "[include]\n\tpath = " + all + "\n");
    EXPECT_TRUE(opensWith({}));
    EXPECT_FALSE(opensWith({"GIT_CONFIG_GLOBAL=/dev/null"}));
}

TEST_F(AnotherUsersRepository, UnderSudoItIsTheCallersOwn)
{
    EXPECT_TRUE(opensWith({"SUDO_UID=4242"}));
    EXPECT_FALSE(opensWith({"SUDO_UID=4243"}));
}

} // namespace
} // namespace crosshatch
