#include "importers/python/syntax_faults.h"
#include "models/domain/text.h"
#include "tests/support/paths.h"
#include "tests/support/store_test.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Compares with Python's own compiler, and returns how many texts it refuses.
std::size_t expectPythonsVerdicts(const std::vector<std::string>& texts)
{
    const ScratchFolder folder;
    for (std::size_t at = 0; at < texts.size(); ++at)
        folder.write(std::to_string(at), texts[at]);
    const Finished python = runProgram({pythonProgram(), "-W", "ignore", "-c", R"(
import sys
for number in range(int(sys.argv[2])):
    try:
        compile(open(f"{sys.argv[1]}/{number}", "rb").read(), "", "exec")
        print(end="y")
    except (SyntaxError, ValueError):
        print(end="n")
)",
                                        folder.path(), std::to_string(texts.size())});
    EXPECT_EQ(python.out.size(), texts.size()) << python.out;
    for (std::size_t at = 0; at < std::min(texts.size(), python.out.size()); ++at) {
        const auto fault = python::syntaxFaultIn(texts[at]);
        EXPECT_EQ(!fault, python.out[at] == 'y') << texts[at] << (fault ? fault->what : "");
    }
    return std::ranges::count(python.out, 'n');
}

TEST(SyntaxFaults, WhatPythonRefusesIsAFault)
{
    const std::vector<std::string> texts{"def f():\nx = 1\n",
                                         "class T:\n    # nothing\n",
                                         "x = 1\n  y = 2\n",
                                         "if a:\n    b\n  c\n",
                                         "if a:\n\tb\n        c\n",
                                         "x =\n1\n",
                                         "if a: def f(): pass\n",
                                         "try:\n    a\nb\n",
                                         "else: a\n",
                                         "f(a=1, b)\n",
                                         "f(a=1, a=2)\n",
                                         "f(**a, *b)\n",
                                         "f(,)\n",
                                         "x = {,}\n",
                                         "f(a for a in b, c)\n",
                                         "f(class=1)\n",
                                         "x = *a\n",
                                         "x = [(*a)]\n",
                                         "x := 1\n",
                                         "x = a or lambda: b\n",
                                         "def f(a=1, b): pass\n",
                                         "def f(a, a): pass\n",
                                         "def f(**a, b=1): pass\n",
                                         "def f(a, *): pass\n",
                                         "from a import b,\n",
                                         "from a import ()\n",
                                         "import a\nfrom __future__ import annotations\n",
                                         "return 1\n",
                                         "def f():\n    break\n",
                                         "print a\n",
                                         "x = 007\n",
                                         "x = '\\x4'\n",
                                         "x = 'C:\\users'\n",
                                         "x = 'a\nb'\n",
                                         "x = b'\xC3\xA9'\n",
                                         "x = b'a' 'b'\n",
                                         "x = '\xE9'\n",
                                         "# coding: ascii\nx = '\xC3\xA9'\n",
                                         "import a\n# coding: latin-1\nx = '\xE9'\n",
                                         std::string("x = 1\0\n", 7)};

    EXPECT_EQ(expectPythonsVerdicts(texts), texts.size());
}

TEST(SyntaxFaults, WhatOnlyLooksLikeAFaultIsNone)
{
    EXPECT_EQ(
        expectPythonsVerdicts(
            {"", "\xEF\xBB\xBFx = 1", "if a: b; c\r\nelse: d\r\n", "x = 1 + \\\n  2\n",
             "x = '''a:\n  (b'''  # (:\ny = r'\\x'\n", "x = f'{a!r:>{b}} {{'\n",
             "f(a=1, *b, **c, d=(e := 2))\n", "f((a for a in b), c)\n",
             "def f(a, /, b=1, *, c, **d):\n    return a, *[b], *c\n",
             "x = (*a,), [*a.b, *c + d], 00, 0x1f, 01.5\n", "x = a or (lambda: b)\n",
             "'doc'\nfrom __future__ import annotations\n", "match = type = print = 1\n",
             "match a:\n    case [b, *c] as d:\n        pass\n",
             "with (a as b, c as d):\n    pass\n", "# -*- coding: latin-1 -*-\nx = '\xE9'\n"}),
        0U);
}

TEST(SyntaxFaults, LosingRepeatingOrShiftingAnyLineIsJudgedAsPythonJudgesIt)
{
    const auto lines = split(R"(from unittest import (
    skipIf,
)
@skipIf(a, "b")
class T(Base):
    @mark(
        1,
        reason="c",
    )
    def test_a(self):
        for d in e:
            if d:
                continue
            elif f:
                self.skipTest("g")
            else:
                return
        try:
            h()
        finally:
            i()
)",
                             "\n");
    std::vector<std::string> texts;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const std::string line(lines[at]);
        for (const std::string& instead :
             {std::string(), (line + "\n").append(line), "  " + line}) {
            auto edited = lines;
            edited[at] = instead;
            texts.push_back(joined(edited, "\n") + "\n");
        }
    }

    EXPECT_GT(expectPythonsVerdicts(texts), texts.size() / 3);
}

} // namespace
} // namespace crosshatch
