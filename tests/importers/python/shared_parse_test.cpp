#include "importers/python/shared_parse.h"
#include "models/domain/parallel.h"

#include <gtest/gtest.h>

namespace crosshatch {
namespace {

std::shared_ptr<const python::ParsedFile> sharedParse(const char* path, const char* text,
                                                      bool inRepository = true)
{
    return python::sharedParseOf(
        std::make_shared<SourceFile>(SourceFile{path, text, inRepository}));
}

TEST(SharedParse, IsForOneTextAtOnePathAndEndsWithItsLastHolder)
{
    auto first = sharedParse("a.py", "x = 1\n");

    EXPECT_EQ(sharedParse("a.py", "x = 1\n"), first);
    EXPECT_EQ(sharedParse("a.py", "x = 2\n")->syntax.root.children.at(0).text, "x = 2");
    EXPECT_EQ(sharedParse("b.py", "x = 1\n")->file->path, "b.py");
    EXPECT_FALSE(sharedParse("a.py", "x = 1\n", false)->file->inRepository);

    const std::weak_ptr<const python::ParsedFile> watched = first;
    first.reset();
    EXPECT_TRUE(watched.expired());
}

TEST(SharedParse, ThreadsGetOneExpansionOfADeferredBody)
{
    const auto held = sharedParse("a.py", "def f():\n    one()\n    two()\n");
    std::vector<const python::Node*> bodies(16);

    forEachInParallel(bodies.size(), [&](std::size_t at) {
        bodies[at] = held->syntax.root.children.at(0).child("body");
    });

    EXPECT_EQ(bodies, std::vector(bodies.size(), bodies[0]));
    EXPECT_EQ(bodies[0]->children.size(), 2U);
    EXPECT_TRUE(held->syntax.root.children[0].children.back().children.empty());
}

} // namespace
} // namespace crosshatch
