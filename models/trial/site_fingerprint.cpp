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

/// A line that is neither blank nor a comment.
struct CodeLine {
    std::size_t begin = 0;
    std::size_t depth = 0;
    /// The number, from 1, of the nearest one above it that is indented less; 0 for none.
    std::size_t outer = 0;
};

/// The nearest of the first `count` lines that is indented less, numbered as `outer` is.
std::size_t outerOf(const std::vector<CodeLine>& lines, std::size_t count, std::size_t depth)
{
    while (count > 0 && lines[count - 1].depth >= depth)
        count = lines[count - 1].outer;
    return count;
}

/// Those of the last file are kept, since one table may hold thousands of sites.
const std::vector<CodeLine>& codeLinesOf(const std::shared_ptr<const SourceFile>& file)
{
    thread_local std::weak_ptr<const SourceFile> last;
    thread_local std::vector<CodeLine> lines;
    if (last.lock() == file)
        return lines;
    last = file;
    lines.clear();
    for (const auto line : split(file->text, "\n")) {
        if (const auto code = trimmed(line); !code.empty() && !code.starts_with('#'))
            lines.push_back({static_cast<std::size_t>(line.data() - file->text.data()),
                             depthOfLine(line), outerOf(lines, lines.size(), depthOfLine(line))});
    }
    return lines;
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
    const auto lineAt = [&](std::size_t begin) {
        return text.substr(begin, text.find('\n', begin) - begin);
    };
    const auto begin = site.begin - afterLast(text.substr(0, site.begin), '\n').size();
    bool isInDecorator = trimmed(lineAt(begin)).starts_with('@');
    const auto& lines = codeLinesOf(site.file);
    const auto above = std::ranges::lower_bound(lines, begin, {}, &CodeLine::begin) - lines.begin();
    for (auto number = outerOf(lines, static_cast<std::size_t>(above), depthOfLine(lineAt(begin)));
         number > 0; number = lines[number - 1].outer) {
        const auto line = lineAt(lines[number - 1].begin);
        const auto code = trimmed(line);
        isInDecorator = isInDecorator || code.starts_with('@');
        context += code;
        // An entry of a table has its name on the line after its opening.
        if (code.ends_with('(') && !contains(code, "=") && !code.starts_with('@'))
            context += lineAt(lines[number - 1].begin + line.size() + 1);
    }
    if (isInDecorator)
        context += decoratedAfter(text.substr(site.end));
    std::erase_if(context, isSpace);
    return digestOfSource(context);
}

} // namespace crosshatch
