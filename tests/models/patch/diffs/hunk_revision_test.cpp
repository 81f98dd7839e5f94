#include "importers/history/diff_hunks.h"
#include "models/domain/text.h"
#include "models/patch/diffs/diff_header.h"
#include "models/patch/diffs/patch_section.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <random>

namespace crosshatch {
namespace {

std::vector<std::string> numberedLines()
{
    std::vector<std::string> lines;
    for (int number = 1; number <= 80; ++number)
        lines.push_back("line " + std::to_string(number) + "\n");
    return lines;
}

TEST(HunkRevision, AnUntouchedHunkKeepsItsWordsAndFollowsTheLinesAddedAboveIt)
{
    auto lines = numberedLines();
    const auto original = joined(lines, "");
    const std::string old = "@@ -40,3 +40,3 @@ by hand\n line 40\n-line 41\n+ported\n line 42\n";
    lines[40] = "ported\n";
    lines[0] += "skip\n";

    EXPECT_EQ(revisedHunks(PatchSection(old), original, joined(lines, ""), hunksBetween),
              "@@ -1,4 +1,5 @@\n line 1\n+skip\n line 2\n line 3\n line 4\n"
              "@@ -40,3 +41,3 @@ by hand\n line 40\n-line 41\n+ported\n line 42\n");
}

TEST(HunkRevision, GitAppliesRandomRevisionsExactly)
{
    const auto original = joined(numberedLines(), "");
    const ScratchRepository repository;
    std::map<std::string, std::string> expected;
    std::string diff;
    for (unsigned seed = 0; seed < 60; ++seed) {
        std::mt19937 random(seed);
        auto lines = numberedLines();
        const auto withMoreChanges = [&](const std::string& word) {
            for (auto count = 1 + random() % 4; count > 0; --count) {
                auto& line = lines[random() % lines.size()];
                line = random() % 3 == 0 ? "" : line.append(word) + std::to_string(count) + "\n";
            }
            return joined(lines, "");
        };
        const auto old = hunksBetween(original, withMoreChanges(" ported "));
        const auto edited = withMoreChanges(" skip ");
        const auto path = "seed" + std::to_string(seed);
        repository.write(path, original);
        expected[path] = edited;
        diff += diffOfFile(path, FileFate::Changed,
                           revisedHunks(PatchSection(old), original, edited, hunksBetween));
    }

    repository.apply(diff);

    for (const auto& [path, text] : expected)
        EXPECT_EQ(contentsOf(repository / path), text) << path;
}

} // namespace
} // namespace crosshatch
