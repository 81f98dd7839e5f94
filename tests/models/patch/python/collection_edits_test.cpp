#include "importers/python/syntax.h"
#include "models/domain/text.h"
#include "models/patch/python/draft.h"

#include <gtest/gtest.h>

#include <random>

namespace crosshatch {
namespace {

/// A file that is one assignment of a collection.
class CollectionFile {
public:
    explicit CollectionFile(std::string text)
        : m_file(std::make_shared<SourceFile>(SourceFile{"a.py", std::move(text), true}))
    {
    }

    const python::Node& collection()
    {
        return *m_syntax.rootOf(m_file).children.at(0).children.at(0).child("right");
    }

    std::vector<std::string> items()
    {
        std::vector<std::string> texts;
        for (const python::Node& item : collection().children)
            texts.emplace_back(item.text);
        return texts;
    }

    std::string edited(std::vector<NewItem> added, const std::set<std::size_t>& removed)
    {
        Draft draft;
        for (NewItem& item : added)
            item.into = locate(collection(), m_file);
        draft.additions = std::move(added);
        for (const std::size_t index : removed)
            draft.removals.push_back({locate(collection().children.at(index), m_file)});
        const std::array<const Draft*, 1> drafts{&draft};
        return writeDrafts(drafts, Listings::Merged, m_syntax,
                           [](const SourceFile&, std::string_view) { return false; })
            .at(0)
            .text;
    }

private:
    SourceFilePtr m_file;
    SyntaxTrees m_syntax;
};

/// Two to five strings, on one line, one a line, several a line, or aligned with the bracket.
std::string randomCollection(std::mt19937& random)
{
    const std::string brackets = std::array{"()", "[]", "{}"}[random() % 3];
    const auto layout = random() % 4;
    const std::string lineBreak = random() % 2 == 0 ? "\n" : "\r\n";
    const std::string nextLine = lineBreak
                                 + (layout == 3         ? "     "
                                    : random() % 2 == 0 ? "  "
                                                        : "\t");
    const bool hangs = layout == 1 || layout == 2;
    const bool hasTrailingComma = layout == 2 || random() % 2 == 0;
    std::string text = "x = " + brackets.substr(0, 1) + (hangs ? nextLine : "");
    const auto count = 2 + random() % 4;
    for (std::size_t at = 1; at <= count; ++at) {
        if (layout == 1 && random() % 3 == 0)
            text += "# heading " + std::to_string(at) + nextLine;
        text += "'item #" + std::to_string(at) + "'" + (at < count || hasTrailingComma ? "," : "");
        if (layout == 1 && random() % 3 == 0)
            text += "  # (remark)";
        if (at < count)
            text += layout == 0 || (layout == 2 && random() % 2 == 0) ? " " : nextLine;
    }
    return text + (hangs ? lineBreak : "") + brackets[1] + lineBreak;
}

NewItem randomItem(std::mt19937& random, const std::string& text)
{
    return {{}, text, random() % 3 == 0 ? "" : "# why", random() % 2 == 0};
}

TEST(CollectionEdits, RemovingWhatWasAddedRestoresEveryByte)
{
    for (unsigned seed = 0; seed < 500; ++seed) {
        std::mt19937 random(seed);
        const auto original = randomCollection(random);
        CollectionFile before(original);
        const auto count = before.items().size();
        const auto longer =
            before.edited({randomItem(random, "'new'"), randomItem(random, "'newer'")}, {});

        ASSERT_EQ(CollectionFile(longer).edited({}, {count, count + 1}), original)
            << "seed " << seed << "\n"
            << longer;
    }
}

TEST(CollectionEdits, AnyMixOfEditsLeavesACollectionOfTheSameKindWithTheRightItems)
{
    for (unsigned seed = 0; seed < 500; ++seed) {
        std::mt19937 random(seed);
        const auto original = randomCollection(random);
        CollectionFile before(original);
        std::set<std::size_t> removed{random() % 2};
        std::vector<std::string> expected;
        for (std::size_t at = 0; at < before.items().size(); ++at) {
            if (removed.contains(at) || random() % 2 == 0)
                removed.insert(at);
            else
                expected.push_back(before.items()[at]);
        }
        std::vector<NewItem> added;
        if (expected.empty() || random() % 2 == 0)
            added.push_back(randomItem(random, expected.emplace_back("'new'")));

        const auto text = before.edited(added, removed);

        SCOPED_TRACE(original + text);
        ASSERT_FALSE(python::parse(text).partial);
        CollectionFile after(text);
        ASSERT_EQ(after.collection().type, before.collection().type);
        ASSERT_EQ(after.items(), expected);
    }
}

TEST(CollectionEdits, AnEmptiedSetDoesNotBecomeADict)
{
    EXPECT_EQ(CollectionFile("x = {\n    'a',\n}\n").edited({}, {0}), "x = set()\n");
}

TEST(CollectionEdits, ARemovalDoesNotJoinTheLinesThatStay)
{
    EXPECT_EQ(CollectionFile("x = [\n    'a',\n    'b',\n    'c'\n]\n").edited({}, {1}),
              "x = [\n    'a',\n    'c'\n]\n");
}

} // namespace
} // namespace crosshatch
