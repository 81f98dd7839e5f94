#include "models/triage/failures/tracebacks.h"

#include "models/domain/text.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>
#include <array>
#include <optional>

namespace crosshatch {
namespace {

struct PythonFrame {
    std::string path;
    std::string_view function;
};

/// Python writes `File "a.py", line 3, in f`; pytest writes `a.py:3: in f` or `a.py:3: Error`.
std::optional<PythonFrame> frameOn(std::string_view line)
{
    const auto text = trimmed(line);
    if (const auto end = text.find("\", line ");
        text.starts_with("File \"") && end != text.npos && end >= 6)
        return PythonFrame{replaced(text.substr(6, end - 6), '\\', '/'), afterLast(text, ' ')};
    const auto end = line.find(".py:");
    if (end == line.npos || line.find(' ') < end || end + 4 >= line.size()
        || !isDigit(line[end + 4]))
        return std::nullopt;
    return PythonFrame{replaced(line.substr(0, end + 3), '\\', '/'),
                       contains(line, ": in ") ? afterLast(text, ' ') : ""};
}

/// Assertions, runners, and the thin wrappers through which Python reaches an operator.
bool isPlumbing(std::string_view path)
{
    constexpr std::array<std::string_view, 13> parts{"torch/testing/",
                                                     "/unittest/",
                                                     "/_pytest/",
                                                     "/pluggy/",
                                                     "/contextlib.py",
                                                     "torch/_tensor.py",
                                                     "torch/functional.py",
                                                     "torch/nn/functional.py",
                                                     "torch/nn/modules/",
                                                     "torch/_ops.py",
                                                     "torch/autograd/graph.py",
                                                     "torch/autograd/__init__.py",
                                                     "torch/utils/_contextlib.py"};
    return std::ranges::any_of(parts, [&](auto part) { return contains(path, part); });
}

/// The path within its package, which is the same on every machine. Empty for the tests' own code.
std::string_view libraryPath(std::string_view path)
{
    if (const auto at = path.rfind("-packages/"); at != path.npos)
        return path.substr(at + 10);
    const auto at = path.starts_with("torch/") ? 0 : path.rfind("/torch/");
    return at == path.npos ? "" : path.substr(at == 0 && path[0] != '/' ? 0 : at + 1);
}

} // namespace

std::string tellingFrame(std::string_view traceback, std::string_view message)
{
    // Of chained exceptions, the first is the cause.
    traceback = traceback.substr(0, traceback.find("\nThe above exception was the direct cause"));
    std::optional<PythonFrame> innermost;
    std::string_view raised;
    for (auto line : split(traceback, "\r\n")) {
        if (auto frame = frameOn(line)) {
            raised = "";
            if (!isPlumbing(frame->path))
                innermost = std::move(frame);
        } else if (raised.empty()) {
            raised = exceptionOf(line);
        }
    }
    if (!innermost)
        return "";
    const auto headline = headlineOf(message);
    raised = afterLast(raised.empty() ? exceptionOf(headline) : raised, '.');
    const auto library = libraryPath(innermost->path);
    const bool isOperatorsOwn = raised == "RuntimeError" || raised == "NotImplementedError"
                                || raised == "OutOfMemoryError" || raised == "AcceleratorError";
    if (library.empty() && isOperatorsOwn)
        return "";
    std::string frame(library.empty() ? afterLast(innermost->path, '/') : library);
    return innermost->function.empty() ? frame : frame.append(": ").append(innermost->function);
}

} // namespace crosshatch
