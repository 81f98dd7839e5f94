#include "models/trial/applied_diff.h"

#include "importers/history/diff_hunks.h"
#include "importers/history/folder_tree.h"
#include "models/domain/text.h"
#include "tests/support/store_test.h"

#include <random>

namespace crosshatch {
namespace {

class ApplyingDiffs : public testing::Test {
protected:
    ApplyingDiffs()
    {
        m_folder.write("a.py", "one\ntwo\nthree\n");
        m_folder.write("dos.py", "one\r\ntwo\r\n");
        m_folder.write("skips/T.test é", "");
    }

    /// "path=text" for each changed file, or the error.
    std::string resultOf(const std::string& diff) const
    {
        std::vector<std::string> files;
        const auto error = errorOf([&] {
            for (const AppliedFile& file : applyDiff(FolderTree(m_folder.path()), diff, "x.patch"))
                files.push_back(file.path + "=" + file.after.value_or("(gone)"));
        });
        return files.empty() ? error : joined(files, ";");
    }

    ScratchFolder m_folder;
};

TEST_F(ApplyingDiffs, TakesWhatGitDiffAndPeopleWrite)
{
    const std::string hunk = "@@ -2 +2 @@\n-two\n+2\n";
    const std::string edited = "a.py=one\n2\nthree\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--- a/a.py\n+++ b/a.py\n" + hunk, edited},
        {"\uFEFF--- a/a.py\r\n+++ b/a.py\r\n@@ -2 +2 @@\r\n-two\r\n+2\r\n", edited},
        {"--- a.py.orig\t2026-01-01\n+++ a.py\t2026-01-02\n" + hunk, edited},
        {"--- old/a.py\n+++ new/a.py\n" + hunk, edited},
        {"--- a/a.py\n+++ b/a.py\n@@ -40 +40 @@\n-two\n+2", edited},
        {"Subject: x\n\n---\ndiff --git a/a.py b/a.py\n--- a/a.py\n+++ b/a.py\n" + hunk
             + "-- \n2.39\n",
         edited},
        {"--- a/dos.py\n+++ b/dos.py\n" + hunk, "dos.py=one\r\n2\r\n"},
        {"--- a/a.py\n+++ b/a.py\n@@ -3 +3 @@\n-three\n+3\n\\ No newline at end of file\n",
         "a.py=one\ntwo\n3"},
        {"--- /dev/null\n+++ b/new.py\n@@ -0,0 +1 @@\n+x\n", "new.py=x\n"},
        {"--- a/dos.py\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-one\r\n-two\r\n", "dos.py=(gone)"},
        {"diff --git a/m n b/m n\nnew file mode 100644\nindex 0000000..e69de29\n"
         "diff --git \"a/skips/T.test \\303\\251\" \"b/skips/T.test \\303\\251\"\n"
         "deleted file mode 100644\n",
         "m n=;skips/T.test é=(gone)"},
        {"diff --git a/a.py b/b.py\nrename from a.py\nrename to b.py\n--- a/a.py\n+++ b/b.py\n"
             + hunk,
         "a.py=(gone);b.py=one\n2\nthree\n"},
        {"--- a/a.py\n+++ b/a.py\n" + hunk + "--- a/a.py\n+++ b/a.py\n@@ -2 +2 @@\n-2\n+II\n",
         "a.py=one\nII\nthree\n"},
    };
    for (const auto& [diff, expected] : cases)
        EXPECT_EQ(resultOf(diff), expected) << diff;
}

TEST_F(ApplyingDiffs, RefusesWhatDoesNotFitOrLeavesTheRepository)
{
    const std::vector<std::pair<std::string, std::string>> cases{
        {"--- a/a.py\n+++ b/a.py\n@@ -2 +2 @@\n-zwei\n+2\n", "line 2 does not fit a.py"},
        {"--- a/a.py\n+++ b/a.py\n@@ -2,2 +2,2 @@\n-two\n", "not as many lines"},
        {"--- a/a.py\n+++ b/a.py\n", "cut short"},
        {"@@ -2 +2 @@\n-two\n+2\n", "no header"},
        {"--- a/b.py\n+++ b/b.py\n@@ -2 +2 @@\n-two\n+2\n", "b.py, which the sources lack"},
        {"--- /dev/null\n+++ b/a.py\n@@ -0,0 +1 @@\n+x\n", "a.py, which the sources have"},
        {"--- /dev/null\n+++ b/../out.py\n@@ -0,0 +1 @@\n+x\n", "not a path inside"},
        {"diff --git a/a.png b/a.png\nBinary files a/a.png and b/a.png differ\n", "binary"},
    };
    for (const auto& [diff, expected] : cases)
        EXPECT_THAT(resultOf(diff), AllOf(HasSubstr("x.patch: "), HasSubstr(expected)));
}

TEST_F(ApplyingDiffs, UndoesAnyDiffOfGitAndFindsEachKeptLineAgain)
{
    std::mt19937 random(20);
    for (int round = 0; round < 100; ++round) {
        std::string before;
        std::string after = "start\n";
        std::map<std::uint32_t, std::uint32_t> oldLines;
        for (std::uint32_t old = 1, edited = 2; old <= 40; ++old) {
            const auto line = "line " + std::to_string(old) + "\n";
            before += line;
            for (; random() % 9 == 0; ++edited)
                after += "new\n";
            if (random() % 9 != 0) {
                after += line;
                oldLines[edited++] = old;
            }
        }
        m_folder.write("a.py", before);
        const auto diff = "--- a/a.py\n+++ b/a.py\n" + hunksBetween(before, after);

        ASSERT_EQ(resultOf(diff), "a.py=" + after);
        for (const auto& [edited, old] : oldLines)
            ASSERT_EQ(lineBeforeDiff(diff, "a.py", edited), old) << diff;
    }
}

} // namespace
} // namespace crosshatch
