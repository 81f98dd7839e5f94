#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

/// One call in a traceback.
struct TracebackFrame {
    /// With forward slashes.
    std::string path;
    std::uint32_t line = 0;
    /// Empty if the runner does not name it.
    std::string function;
    /// The first line of the statement, trimmed, if the traceback quotes it.
    std::string code;

    bool operator==(const TracebackFrame&) const = default;
};

/// Python writes `File "a.py", line 3, in f`; pytest writes `a.py:3: in f` or `a.py:3: Error`.
std::optional<TracebackFrame> frameOn(std::string_view line);

/// "tests/test_a.py:3 in f", without the folders that only one machine has.
std::string labelOfFrame(const TracebackFrame& frame);

/// Whether the path is that of a runner, an assertion or a thin wrapper, whose frames tell nothing.
bool isPlumbing(std::string_view path);

/// A frame with the code that it quotes, or the text between frames.
struct TracebackPart {
    enum class Role : std::uint8_t { Text, Runner, Test, Callee };

    Role role = Role::Text;
    TracebackFrame frame;
    /// For a frame, without the line that names it.
    std::vector<std::string> lines;
};

/// All frames that lead to the test's own are the runner's, and so is plumbing after it.
std::vector<TracebackPart> splitTraceback(std::string_view traceback, std::string_view testName);

} // namespace crosshatch
