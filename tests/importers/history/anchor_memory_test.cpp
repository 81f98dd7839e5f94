#include "importers/history/anchors/anchor_memory.h"
#include "importers/history/anchors/anchors.h"
#include "importers/python/source_pieces.h"

#include <gmock/gmock.h>

namespace crosshatch {
namespace {

const std::string classesAndBranches = R"(import unittest
# A comment
@unittest.skipIf(a, "x")
class TestA(Base):  # Another
    known = ["test_b"]

    @skipOn("gpu")
    def test_a(self):
        if self.device == "cpu":
            self.skipTest("no")
        x = """
class NoClass:
"""

    if b:
        skips = ("c",)
    else:
        skips = ("d",)
try:
    import e
except ImportError:
    raise unittest.SkipTest("e")
class Empty: pass)";

std::string longList(const std::string& ending)
{
    std::string text = "entries: list[Entry] = [\n";
    for (int item = 0; item < 400; ++item)
        text +=
            "    Entry(\"op" + std::to_string(item) + "\",\n       skips=(skip(\"a\"),)),  # ,\n\n";
    return text + ending;
}

std::vector<std::string> describedAnchors(const AnchorFile& file)
{
    std::vector<std::string> lines;
    lines.reserve(file.anchors.size() + file.owners.size());
    for (const Anchor& one : file.anchors) {
        lines.push_back(testing::PrintToString(
            std::make_tuple(one.begin, one.end, one.ownerBegin, one.ownerEnd, one.container,
                            one.owner, one.head, one.meaning, one.guard, one.guardText)));
    }
    for (const auto& owner : file.owners)
        lines.push_back(testing::PrintToString(owner));
    return lines;
}

TEST(AnchorMemory, PiecesGiveTheAnchorsOfTheWholeFile)
{
    const std::vector<std::pair<std::string, std::size_t>> table{
        {classesAndBranches, 7},
        {"\xEF\xBB\xBF" + classesAndBranches, 7},
        {longList("]\nx = 1\n"), 402},
        {longList("] + [\n    \"a\",\n    \"b\",\n]\n"), 1},
        {"from unittest import SkipTest as Off\ndef test_a():\n    raise Off()\n", 1},
        {"a = [\"b\"]\nc = (\n", 1},
    };
    AnchorMemory memory;
    for (const auto& [source, pieceCount] : table) {
        EXPECT_EQ(python::piecesOf(source).size(), pieceCount) << source.substr(0, 40);
        EXPECT_EQ(describedAnchors(memory.anchorsOf(source)),
                  describedAnchors(pythonAnchors(source)));
    }
}

TEST(AnchorMemory, RemovedCodeHoldsWhatALaterVersionLacks)
{
    const std::string kept = "class A:\n    def test_a(self): pass\n";
    EXPECT_EQ(removedCode(kept + "    @skip\n    def test_b(self): pass\n", kept),
              "class A:\n    @skip\n    def test_b(self): pass\n\n");
    EXPECT_EQ(removedCode("a = 1\na = 1\n", "a = 1\nb = 2\n"), "a = 1\n\n");
}

} // namespace
} // namespace crosshatch
