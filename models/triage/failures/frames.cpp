#include "models/triage/failures/frames.h"

#include "models/domain/text.h"
#include "models/suite/dialect.h"
#include "models/suite/failure_wording.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

namespace crosshatch {
namespace {

using PartRole = TracebackPart::Role;

std::uint32_t leadingNumber(std::string_view text)
{
    std::uint32_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::size_t indentOfLine(std::string_view line)
{
    return std::min(line.find_first_not_of(" \t"), line.size());
}

/// pytest's long style quotes a function, marks one line with ">", and only then names the place.
TracebackPart frameAfterItsCode(TracebackFrame frame, std::vector<std::string> quoted)
{
    for (const std::string& line : quoted) {
        const auto text = trimmed(line);
        const auto definition = text.substr(text.starts_with("async ") ? 6 : 0);
        if (frame.function.empty() && definition.starts_with("def "))
            frame.function = definition.substr(4, definition.find('(') - 4);
        if (line.starts_with('>'))
            frame.code = trimmed(text.substr(1));
    }
    return {PartRole::Callee, std::move(frame), std::move(quoted)};
}

std::vector<TracebackPart> framesAndText(std::string_view traceback)
{
    std::vector<TracebackPart> parts;
    std::vector<std::string> text;
    const auto endText = [&] {
        if (std::ranges::any_of(text, [](const std::string& line) { return !line.empty(); }))
            parts.push_back({PartRole::Text, {}, text});
        text.clear();
    };
    // The code of the frame at the end of `parts` is indented by more than this.
    std::optional<std::size_t> openFrame;
    while (!traceback.empty()) {
        auto line = traceback.substr(0, traceback.find('\n'));
        traceback.remove_prefix(std::min(line.size() + 1, traceback.size()));
        line = line.substr(0, line.find_last_not_of(" \r") + 1);
        auto frame = frameOn(line);
        const bool isBeforeCode = contains(line, ": in ") || contains(line, "\", line ");
        const auto isMarked = [](const std::string& one) { return one.starts_with('>'); };
        if (frame && isBeforeCode) {
            endText();
            parts.push_back({PartRole::Callee, std::move(*frame), {}});
            openFrame = indentOfLine(line);
        } else if (frame && std::ranges::any_of(text, isMarked)) {
            parts.push_back(frameAfterItsCode(std::move(*frame), std::exchange(text, {})));
        } else if (openFrame && indentOfLine(line) > *openFrame) {
            if (parts.back().lines.empty())
                parts.back().frame.code = trimmed(line);
            parts.back().lines.emplace_back(line.substr(*openFrame));
        } else {
            openFrame.reset();
            if (line.starts_with("_ _ _ ") || line == "Traceback (most recent call last):"
                || line.ends_with("direct cause of the following exception:")
                || line.ends_with("another exception occurred:")) {
                if (line.ends_with("exception:") || line.ends_with("occurred:"))
                    text.emplace_back(line);
                endText();
            } else {
                text.emplace_back(line);
            }
        }
    }
    endText();
    return parts;
}

/// A generated name starts with that of its `def`, which may be in any file.
void assignRoles(std::span<TracebackPart> calls, std::string_view testName)
{
    const auto own = std::ranges::find_if(calls, [&](const TracebackPart& part) {
        const std::string& function = part.frame.function;
        return !function.empty() && testName.starts_with(function)
               && (testName.size() == function.size()
                   || (function != "test" && !isAlphanumeric(testName[function.size()])));
    });
    for (auto part = calls.begin(); part != calls.end(); ++part) {
        if (part == own)
            part->role = PartRole::Test;
        else if ((own != calls.end() && part < own) || isPlumbing(part->frame.path))
            part->role = PartRole::Runner;
    }
}

} // namespace

std::optional<TracebackFrame> frameOn(std::string_view line)
{
    const auto text = trimmed(line);
    if (const auto end = text.find("\", line ");
        text.starts_with("File \"") && end != text.npos && end >= 6) {
        return TracebackFrame{
            replaced(text.substr(6, end - 6), '\\', '/'), leadingNumber(text.substr(end + 8)),
            std::string(contains(text.substr(end), ", in ") ? afterLast(text, ' ') : ""), ""};
    }
    const auto end = line.find(".py:");
    if (end == line.npos || line.find(' ') < end || end + 4 >= line.size()
        || !isDigit(line[end + 4]))
        return std::nullopt;
    return TracebackFrame{replaced(line.substr(0, end + 3), '\\', '/'),
                          leadingNumber(line.substr(end + 4)),
                          std::string(contains(line, ": in ") ? afterLast(text, ' ') : ""), ""};
}

std::string labelOfFrame(const TracebackFrame& frame)
{
    const auto steps = split(frame.path, "/");
    const auto folder =
        steps.size() < 2 ? std::string() : std::string(steps[steps.size() - 2]) + '/';
    return folder + std::string(afterLast(frame.path, '/')) + ':' + std::to_string(frame.line)
           + (frame.function.empty() ? "" : " in " + frame.function);
}

bool isPlumbing(std::string_view path)
{
    // pytest's paths are relative, and so may start with a package.
    const auto whole = "/" + std::string(path);
    return std::ranges::any_of(partsOfDialects<&Dialect::failures>(), [&](const auto* wording) {
        return std::ranges::any_of(wording->plumbing,
                                   [&](auto part) { return contains(whole, part); });
    });
}

std::vector<TracebackPart> splitTraceback(std::string_view traceback, std::string_view testName)
{
    auto parts = framesAndText(traceback);
    // Text parts the calls of one exception from those of the next.
    for (auto first = parts.begin(); first != parts.end();) {
        const auto end =
            std::ranges::find(first, parts.end(), PartRole::Text, &TracebackPart::role);
        assignRoles({first, end}, testName);
        first = end == parts.end() ? end : end + 1;
    }
    return parts;
}

} // namespace crosshatch
