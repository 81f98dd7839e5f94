#include "importers/python/excerpt.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

void describeNodes(const python::Node& node, std::string& text)
{
    text.append(node.type).append(" ").append(node.role);
    for (const std::uint32_t number : {node.begin, node.end(), node.line, node.lastLine})
        text += " " + std::to_string(number);
    text += "\n";
    for (const python::Node& child : python::expanded(node).children)
        describeNodes(child, text);
}

std::string repeatedCode(const std::string& code)
{
    std::string text;
    while (text.size() < 60'000)
        text += code;
    return text;
}

TEST(FileSyntax, LongClassesAndListsGiveTheNodesOfAPlainParse)
{
    const auto members = repeatedCode("    # A comment.\n    @mark(1,\n          2)\n"
                                      "    def test_a(self):\n        self.skipTest('no')\n\n"
                                      "    def test_b(self):\n        pass\n");
    const auto items = repeatedCode("    Entry('a', skips=[\n        1, 2]),  # ]\n\n    *more,\n");
    const std::vector<std::string> sources{
        "import a\n@decorated\nclass A(B):\n" + members + "class C:\n    c = 1\n",
        "a: list[B] = [\n" + items + "]\nb = [\n" + items + "    last]\n",
        "a = [\n" + items + "] + [\n" + items + "]\n",
        "a = [\n    b for b,\n    c in (\n" + items + ")\n]\n",
        "class A:\n" + members + "    def broken(self) pass\n",
    };
    for (const std::string& source : sources) {
        const python::Syntax plain = python::parseExcerpt({source.data(), source, {{0, 0, 1}}});
        std::string plainNodes;
        describeNodes(plain.root, plainNodes);
        for (const auto parser : {python::parse, python::parseLazily}) {
            const python::Syntax shared = parser(source);
            std::string nodes;
            describeNodes(shared.root, nodes);
            EXPECT_EQ(shared.partial, plain.partial);
            EXPECT_TRUE(nodes == plainNodes) << source.substr(0, 40);
        }
    }
}

} // namespace
} // namespace crosshatch
