#include "models/triage/failures/tracebacks.h"

#include "models/domain/text.h"
#include "models/suite/dialect.h"
#include "models/suite/failure_wording.h"
#include "models/triage/failures/failure_text.h"
#include "models/triage/failures/frames.h"

#include <algorithm>
#include <optional>

namespace crosshatch {
namespace {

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
    std::optional<TracebackFrame> innermost;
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
