#include "app/usecases/patch/delivery.h"
#include "tests/app/usecases/patch/patch_test.h"

#include <fcntl.h>

#include <csignal>
#include <future>

namespace crosshatch {
namespace {

class DeliveringPatches : public PatchTest {
protected:
    DeliveringPatches()
    {
        given(
            Files{{"test_a.py", m_source}, {"test_b.py", m_source}},
            {{"xpu",
              {{"test_a.py::T::test_a", Outcome::Fail}, {"test_b.py::T::test_a", Outcome::Fail}}}});
    }

    Finished patchCommand(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(), {"patch", "skip", m_matrix->head().info.name, "--repo",
                                             m_repository.path()});
        return crosshatch(std::move(arguments));
    }

    const std::string m_source =
        "import unittest\r\nclass T(unittest.TestCase):\r\n    def test_a(self): pass\r\n";
};

TEST_F(DeliveringPatches, GitAmTakesTheMailWhateverTheReasonSays)
{
    m_repository.git({"config", "user.name", "Zoë, Tester"});
    m_repository.git({"config", "user.email", "zoe@example.invalid"});
    preview({.reason = "Überlauf\n---\ndiff --git a/x b/x", .issue = "https://example.invalid/7"});

    m_repository.git({"am", m_folder.write("mail", patchAsMail(m_patch, m_repository.path()))});

    EXPECT_EQ(textOf("test_b.py"), m_patch.files.at(1).after);
    EXPECT_THAT(m_repository.git({"log", "-1", "--format=%s|%b"}),
                AllOf(HasSubstr("Skip 2 tests on xpu|Überlauf --- diff"),
                      HasSubstr("https://example.invalid/7"), HasSubstr("- Skip T.test_a on xpu")));
}

TEST_F(DeliveringPatches, OnlyApplyChangesTheWorkingTree)
{
    std::filesystem::permissions(m_repository / "test_a.py", std::filesystem::perms::owner_all);
    const auto status = m_repository.git({"status", "--porcelain"});
    EXPECT_THAT(patchCommand({}).out, HasSubstr("+++ b/test_b.py"));
    EXPECT_EQ(m_repository.git({"status", "--porcelain"}), status);

    EXPECT_EQ(patchCommand({"--apply"}).err, "Changed 2 files, for 2 cells.\n");

    EXPECT_EQ(m_repository.git({"status", "--porcelain"}), "M test_a.py\n M test_b.py");
    EXPECT_EQ(std::filesystem::status(m_repository / "test_a.py").permissions(),
              std::filesystem::perms::owner_all);
}

TEST_F(DeliveringPatches, NothingIsAppliedIfOneFileHasChangedSinceThePreview)
{
    preview({});
    m_repository.write("test_b.py", m_source + "# mine\r\n");

    EXPECT_THAT(errorOf([&] { applyPatch(m_patch, m_repository.path()); }),
                AllOf(HasSubstr("test_b.py"), HasSubstr("nothing was changed")));

    EXPECT_EQ(m_repository.git({"status", "--porcelain"}), "M test_b.py");
}

TEST_F(DeliveringPatches, NothingIsAppliedIfOneFileCannotBeWritten)
{
    preview({});
    m_patch.files.push_back({"new/" + std::string(300, 'x'), std::nullopt, ""});

    EXPECT_THAT(errorOf([&] { applyPatch(m_patch, m_repository.path()); }), HasSubstr("too long"));

    EXPECT_EQ(m_repository.git({"status", "--porcelain"}), "");
    EXPECT_FALSE(std::filesystem::exists(m_repository / "new"));
}

TEST_F(DeliveringPatches, ASignalDuringApplyEndsTheProgramOnlyWhenAllFilesAreChanged)
{
    preview({});
    const auto applyUnder = [&](int number) {
        // The kernel sends the signal whenever a file of the folder is renamed.
        std::signal(number, SIG_DFL);
        const int folder = open(m_repository.path().c_str(), O_RDONLY);
        fcntl(folder, F_SETSIG, number);
        fcntl(folder, F_NOTIFY, DN_RENAME | DN_MULTISHOT);
        applyPatch(m_patch, m_repository.path());
    };
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
        EXPECT_EXIT(applyUnder(number), testing::KilledBySignal(number), "");

        EXPECT_EQ(m_repository.git({"status", "--porcelain"}), "M test_a.py\n M test_b.py");
        m_repository.git({"checkout", "."});
    }
}

TEST_F(DeliveringPatches, OfTwoPatchesAtOnceOneIsAppliedWholeAndTheOtherNotAtAll)
{
    const std::array patches{preview({.reason = "one"}), preview({.reason = "other"})};
    for (int turn = 0; turn < 20; ++turn) {
        const auto apply = [&](int which) {
            return errorOf([&] { applyPatch(patches[which], m_repository.path()); });
        };
        auto second = std::async(std::launch::async, apply, 1);
        const std::array errors{apply(0), second.get()};

        ASSERT_THAT(errors, UnorderedElementsAre("no error", HasSubstr("nothing was changed")));
        for (const RewrittenFile& file : patches[errors[0] == "no error" ? 0 : 1].files)
            ASSERT_EQ(textOf(file.path), file.after);
        ASSERT_EQ(m_repository.git({"ls-files", "--others"}), "");
        m_repository.git({"checkout", "."});
    }
}

TEST_F(DeliveringPatches, AFileOutsideASparseCheckoutIsPatchedButNotApplied)
{
    const auto whole = patchCommand({}).out;
    m_repository.git({"sparse-checkout", "set", "--no-cone", "/test_a.py"});

    EXPECT_EQ(patchCommand({}).out, whole);
    EXPECT_THAT(patchCommand({"--apply"}).err,
                HasSubstr("test_b.py: is outside the sparse checkout, so nothing was changed"));
    EXPECT_EQ(textOf("test_a.py"), m_source);
}

TEST_F(DeliveringPatches, AnEditThatThePreviewListsCanBeDropped)
{
    const auto key = preview({}).edits.at(0).key;
    EXPECT_THAT(patchCommand({"--preview", "--format", "jsonl"}).out,
                AllOf(HasSubstr(key), HasSubstr("test_b.py::T::test_a")));

    EXPECT_THAT(patchCommand({"--drop", key}).out,
                AllOf(HasSubstr("b/test_b.py"), Not(HasSubstr("test_a.py"))));
}

TEST_F(DeliveringPatches, AnIssueOfTorchXpuOpsIsTextAndNoDiff)
{
    EXPECT_EQ(patchCommand({"--style", "xpu-issue"}).out,
              "Cases:\nop_ut,test_a.T,test_a\nop_ut,test_b.T,test_a\n\n");
    EXPECT_EQ(patchCommand({"--style", "xpu-issue", "--apply"}).status, 2);
}

TEST_F(DeliveringPatches, AListMustLieInTheRepository)
{
    const Finished finished =
        patchCommand({"--style", "deselect", "--list", "../deselect.txt", "--apply"});

    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("../deselect.txt: is not a path inside the repository"));
}

} // namespace
} // namespace crosshatch
