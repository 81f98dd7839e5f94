#include "models/trial/site_fingerprint.h"

#include "models/domain/recording.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::size_t depthOfLine(std::string_view line)
{
    return line.find_first_not_of(" \t");
}

/// The `def` or `class` that a decorator which ends there is applied to.
std::string_view decoratedAfter(std::string_view rest)
{
    for (; contains(rest, "\n"); rest.remove_prefix(rest.find('\n') + 1)) {
        const auto line = trimmed(firstLine(rest));
        if (line.starts_with("def ") || line.starts_with("async def ")
            || line.starts_with("class "))
            return line.substr(0, line.find('('));
    }
    return {};
}

} // namespace

std::string siteFingerprint(const Location& site)
{
    const std::string_view text = site.file->text;
    std::string context(site.text());
    auto above = text.substr(0, site.begin);
    auto line = text.substr(above.size() - afterLast(above, '\n').size());
    line = line.substr(0, line.find('\n'));
    bool isInDecorator = trimmed(line).starts_with('@');
    for (auto depth = depthOfLine(line); depth > 0 && contains(above, "\n");) {
        const auto below = line;
        above = beforeLast(above, '\n');
        line = afterLast(above, '\n');
        const auto code = trimmed(line);
        if (code.empty() || code.starts_with('#') || depthOfLine(line) >= depth)
            continue;
        depth = depthOfLine(line);
        isInDecorator = isInDecorator || code.starts_with('@');
        context += code;
        // An entry of a table has its name on the line after its opening.
        if (code.ends_with('(') && !contains(code, "=") && !code.starts_with('@'))
            context += below;
    }
    if (isInDecorator)
        context += decoratedAfter(text.substr(site.end));
    std::erase_if(context, isSpace);
    return digestOfSource(context);
}

} // namespace crosshatch
