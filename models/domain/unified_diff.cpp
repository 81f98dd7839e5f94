#include "models/domain/unified_diff.h"

#include "models/domain/text.h"

#include <algorithm>
#include <charconv>

namespace crosshatch {
namespace {

struct LineSpan {
    std::uint32_t start = 0;
    std::uint32_t count = 1;
};

/// The "12,3" that follows `sign` in a hunk's header.
LineSpan spanAfter(std::string_view header, char sign)
{
    LineSpan span;
    const char* end = header.data() + header.size();
    const auto at = std::min(header.find(sign), header.size() - 1);
    const char* next = std::from_chars(header.data() + at + 1, end, span.start).ptr;
    if (next != end && *next == ',')
        std::from_chars(next + 1, end, span.count);
    return span;
}

std::string pathInHeader(std::string_view line)
{
    auto path = trimmed(line.substr(4, line.find('\t') - 4));
    if (path.size() > 2 && path.starts_with('"') && path.ends_with('"'))
        path = path.substr(1, path.size() - 2);
    if (path.starts_with("a/") || path.starts_with("b/") || path.starts_with("./"))
        path.remove_prefix(2);
    return std::string(path);
}

} // namespace

bool isPatchFile(std::string_view path)
{
    const auto extension = lowered(path.substr(beforeLast(path, '.').size()));
    return extension == ".patch" || extension == ".diff";
}

std::vector<PatchedPath> readDiff(std::string_view text)
{
    std::vector<PatchedPath> files;
    std::int64_t oldLeft = 0;
    std::int64_t newLeft = 0;
    std::uint32_t number = 0;
    auto header = std::string_view::npos;
    const char lineEnd = contains(text, "\n") ? '\n' : '\r';
    for (std::size_t at = 0; at < text.size();) {
        const auto end = std::min(text.find(lineEnd, at), text.size());
        auto line = text.substr(at, end - at);
        if (line.ends_with('\r'))
            line.remove_suffix(1);
        ++number;
        // Editors strip the space that starts an empty line of context.
        const char sign = line.empty() ? ' ' : line.front();
        if ((oldLeft > 0 || newLeft > 0) && (sign == ' ' || sign == '+' || sign == '-')) {
            const std::size_t width = line.empty() ? 0 : 1;
            files.back().hunks.back().lines.push_back(
                {sign, line.substr(width), static_cast<std::uint32_t>(at + width), number});
            oldLeft -= sign == '+' ? 0 : 1;
            newLeft -= sign == '-' ? 0 : 1;
        } else if (line.starts_with("@@ -")) {
            if (files.empty())
                files.emplace_back();
            const LineSpan old = spanAfter(line, '-');
            oldLeft = old.count;
            newLeft = spanAfter(line, '+').count;
            const auto close = line.find("@@", 2);
            files.back().hunks.push_back({old.start + (old.count == 0 ? 1 : 0),
                                          close == line.npos ? "" : line.substr(close + 2)});
        } else if (sign != '\\') {
            oldLeft = newLeft = 0;
            if (line.starts_with("diff ") || (line.starts_with("--- ") && header > at))
                header = at;
            if (line.starts_with("+++ ")) {
                files.push_back({pathInHeader(line),
                                 static_cast<std::uint32_t>(std::min(header, at)),
                                 static_cast<std::uint32_t>(at)});
                header = std::string_view::npos;
            }
        }
        at = end + 1;
    }
    return files;
}

std::vector<PatchedPath> readPatch(std::string_view text)
{
    auto files = readDiff(text);
    std::erase_if(files, [](const PatchedPath& file) { return !file.path.ends_with(".py"); });
    return files;
}

} // namespace crosshatch
