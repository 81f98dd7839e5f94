#include "models/triage/failures/tracebacks.h"

#include "models/domain/text.h"
#include "models/suite/dialect.h"
#include "models/suite/failure_wording.h"
#include "models/triage/failures/failure_text.h"

#include <algorithm>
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

bool isPlumbing(std::string_view path)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::failures>(), [&](const auto* wording) {
        return std::ranges::any_of(wording->plumbing,
                                   [&](auto part) { return contains(path, part); });
    });
}

bool isOperatorError(std::string_view exception)
{
    return std::ranges::any_of(partsOfDialects<&Dialect::failures>(), [&](const auto* wording) {
        return std::ranges::count(wording->operatorErrors, exception) > 0;
    });
}

/// The path within its package, which is the same on every machine. Empty for the tests' own code.
std::string_view libraryPath(std::string_view path)
{
    if (const auto at = path.rfind("-packages/"); at != path.npos)
        return path.substr(at + 10);
    for (const FailureWording* wording : partsOfDialects<&Dialect::failures>()) {
        const auto folder = std::string(wording->package) + "/";
        if (wording->package.empty())
            continue;
        if (path.starts_with(folder))
            return path;
        if (const auto at = path.rfind("/" + folder); at != path.npos)
            return path.substr(at + 1);
    }
    return "";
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
    if (library.empty() && isOperatorError(raised))
        return "";
    std::string frame(library.empty() ? afterLast(innermost->path, '/') : library);
    return innermost->function.empty() ? frame : frame.append(": ").append(innermost->function);
}

} // namespace crosshatch
