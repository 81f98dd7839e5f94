#include "importers/python/idle_bodies.h"

#include "importers/python/line_scan.h"
#include "importers/python/site_names.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>

namespace crosshatch::python {
namespace {

/// "raise X" for each other name that the file gives to SkipTest, by import or by subclassing.
std::vector<std::string> ownSignsOfSkips(std::string_view source)
{
    constexpr std::string_view exception = "SkipTest";
    std::vector<std::string> signs;
    for (auto at = source.find(exception); at != source.npos; at = source.find(exception, at + 1)) {
        const auto before = trimmed(afterLast(source.substr(0, at), '\n'));
        const auto after = firstLine(source.substr(at + exception.size()));
        const auto words = split(before.starts_with("class ") ? before : after, " (),\r");
        if (words.size() > 1 && (words[0] == "class" || words[0] == "as"))
            signs.push_back("raise " + std::string(words[1]));
    }
    return signs;
}

} // namespace

bool renamesSkipException(std::string_view source)
{
    return !ownSignsOfSkips(source).empty();
}

std::vector<ByteRange> idleBodies(std::string_view source)
{
    const auto lines = logicalLines(source);
    auto signs = ownSignsOfSkips(source);
    for (const SiteNames* names : partsOfDialects<&Dialect::siteNames>())
        signs.insert(signs.begin(), names->signs.begin(), names->signs.end());
    std::vector<ByteRange> bodies;
    for (std::size_t at = 0; at < lines.size(); ++at) {
        const auto header = source.substr(lines[at].begin, lines[at].end - lines[at].begin);
        if (!header.ends_with(':') || !header.starts_with("def "))
            continue;
        std::size_t last = at;
        while (last + 1 < lines.size() && lines[last + 1].indent > lines[at].indent)
            ++last;
        if (last == at)
            continue;
        const ByteRange body{lines[at + 1].begin, lines[last].end};
        const auto code = source.substr(body.begin, body.end - body.begin);
        if (std::ranges::none_of(signs, [&](const auto& sign) { return contains(code, sign); })) {
            bodies.push_back(body);
            at = last;
        }
    }
    return bodies;
}

} // namespace crosshatch::python
