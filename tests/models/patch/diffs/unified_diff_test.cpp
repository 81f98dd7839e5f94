#include "importers/history/diff_hunks.h"
#include "models/patch/diffs/diff_header.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

#include <random>

namespace crosshatch {
namespace {

TEST(UnifiedDiff, GitAppliesRandomInsertionsExactly)
{
    std::mt19937 random(7);
    const std::vector<std::string> names{"plain", "with space", "quo\"te", "größe"};
    const ScratchRepository repository;
    std::vector<Edit> edits;
    for (std::size_t number = 0; number < 60; ++number) {
        const std::string lineBreak = number % 3 == 0 ? "\r\n" : "\n";
        std::string text;
        std::vector<std::uint32_t> places{0};
        for (auto lines = 1 + random() % 30; lines > 0; --lines) {
            text += "line " + std::to_string(random() % 3);
            places.push_back(static_cast<std::uint32_t>(text.size()));
            text += lines > 1 || number % 2 == 0 ? lineBreak : "";
            places.push_back(static_cast<std::uint32_t>(text.size()));
        }
        const auto file = std::make_shared<SourceFile>(
            SourceFile{names[number % names.size()] + std::to_string(number) + ".py", text, true});
        repository.write(file->path, text);
        for (auto count = 1 + random() % 4; count > 0; --count)
            edits.push_back(insertion(file, places[random() % places.size()],
                                      random() % 2 == 0 ? "x" : "new\nlines\n"));
    }
    const auto files = applyEdits(edits);
    std::string diff;
    for (const EditedFile& file : files)
        diff += diffOfFile(file.original->path, file.fate,
                           hunksBetween(file.original->text, file.text));

    repository.apply(diff);

    ASSERT_EQ(files.size(), 60U);
    for (const EditedFile& file : files) {
        EXPECT_NE(file.text, file.original->text);
        EXPECT_EQ(contentsOf(repository / file.original->path), file.text) << file.original->path;
    }
}

TEST(UnifiedDiff, AnEditTakesTheLineEndingsOfItsFile)
{
    const std::vector<Edit> edits{
        insertion(std::make_shared<SourceFile>(SourceFile{"a.py", "a\r\nc\r\n"}), 3, "b\n")};

    EXPECT_EQ(applyEdits(edits).at(0).text, "a\r\nb\r\nc\r\n");
}

} // namespace
} // namespace crosshatch
