#include "models/domain/text.h"
#include "models/triage/failures/frame_sources.h"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace crosshatch {
namespace {

/// "role label code" for each frame.
std::string rolesOfFrames(std::string_view traceback, std::string_view test)
{
    constexpr std::array roles{"text", "runner", "test", "callee"};
    std::vector<std::string> texts;
    for (const auto& [role, frame, lines] : splitTraceback(traceback, test)) {
        texts.emplace_back(roles.at(static_cast<std::size_t>(role)));
        if (role != TracebackPart::Role::Text)
            texts.back() += " " + labelOfFrame(frame) + " " + frame.code;
    }
    return joined(texts, "\n");
}

TEST(TracebackFrames, OfPythonFoldAllThatLeadsToTheTest)
{
    const std::string traceback = R"(Traceback (most recent call last):
  File "/usr/lib/python3.12/unittest/case.py", line 58, in run
    method()
  File "/ci/helpers/wrap.py", line 4, in test
    return fn(self)
           ^^^^^^^^
  File "C:\ci\test\test_a.py", line 12, in test_add
    check(x)
  File "/ci/lib/ops.py", line 7, in check
    raise ValueError
ValueError: no
)";
    const std::string roles = "runner unittest/case.py:58 in run method()\n"
                              "runner helpers/wrap.py:4 in test return fn(self)\n"
                              "test test/test_a.py:12 in test_add check(x)\n"
                              "callee lib/ops.py:7 in check raise ValueError\ntext";
    std::string withCrlf;
    for (const char c : traceback)
        withCrlf += c == '\n' ? "\r\n" : std::string(1, c);

    EXPECT_EQ(rolesOfFrames(traceback, "test_add_xpu_int8"), roles);
    EXPECT_EQ(rolesOfFrames(withCrlf, "test_add[xpu]"), roles);
    EXPECT_FALSE(contains(rolesOfFrames(traceback, "test_addmm"), "runner helpers"));
}

TEST(TracebackFrames, OfPytestAreReadInItsShortAndLongStyles)
{
    EXPECT_EQ(rolesOfFrames("tests/test_a.py:3: in test_a\n    f()\nE   KeyError\n\n"
                            "The above exception was the direct cause of the following exception:\n"
                            "_pytest/runner.py:361: in from_call\n    func()\nE   OSError\n",
                            "test_a"),
              "test tests/test_a.py:3 in test_a f()\ntext\nrunner _pytest/runner.py:361 in "
              "from_call func()\ntext");
    EXPECT_EQ(
        rolesOfFrames("x = 1\n\n    def test_a(x):\n>       f(x)\n\ntest_a.py:3: \n_ _ _ _ _ _\n\n"
                      "    def f(x):\n>       assert x == 2\nE       assert 1 == 2\n\nlib.py:9: "
                      "AssertionError",
                      "test_a[1]"),
        "test test_a.py:3 in test_a f(x)\ncallee lib.py:9 in f assert x == 2");
}

class FilesByPath : public SourceTree {
public:
    explicit FilesByPath(std::map<std::string, std::string> texts) : m_texts(std::move(texts)) {}

    std::optional<std::string> read(const std::string& path) const override
    {
        return m_texts.at(path);
    }

    std::vector<std::string> files() const override
    {
        std::vector<std::string> paths;
        paths.reserve(m_texts.size());
        for (const auto& [path, text] : m_texts)
            paths.push_back(path);
        return paths;
    }

private:
    std::map<std::string, std::string> m_texts;
};

TEST(TracebackFrames, AreFoundInSourcesThatLieElsewhere)
{
    const FrameSources sources({std::make_shared<FilesByPath>(
        std::map<std::string, std::string>{{"test/test_a.py", "a()\r\n\tb()\r\nc()"},
                                           {"test/sub/test_a.py", "x()\nb()\n"},
                                           {"lib/pkg/ops.py", "f()\n"}})});
    const std::vector<std::pair<TracebackFrame, std::string>> table{
        {{"/ci/test/test_a.py", 2, "", "b()"}, "test/test_a.py:2 same"},
        {{"/ci/test/test_a.py", 1, "", "c()"}, "test/test_a.py:3 moved"},
        {{"/ci/test/test_a.py", 9, "", "z()"}, "test/test_a.py:3 different"},
        {{"test_a.py", 1, "", "x()"}, "test/sub/test_a.py:1 same"},
        {{"test_a.py", 2, "", "b()"}, "none"},
        {{"/env/site-packages/pkg/ops.py", 1, "", "f()"}, "lib/pkg/ops.py:1 same"},
        {{"/usr/lib/other/ops.py", 1, "", "f()"}, "none"},
    };
    constexpr std::array fits{" same", " moved", " different"};
    for (const auto& [frame, place] : table) {
        const auto found = sources.find(frame);
        EXPECT_EQ(found ? found->location.place() + fits.at(static_cast<std::size_t>(found->fit))
                        : "none",
                  place);
    }
}

} // namespace
} // namespace crosshatch
