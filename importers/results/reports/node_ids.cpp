#include "importers/results/reports/node_ids.h"

#include "models/domain/text.h"

namespace crosshatch {
namespace {

/// A generated class such as "TestZoom_{factor=0.5, by=[1]}" holds spaces, colons and brackets.
/// Where it ends in the text, or zero. `start` is the part of the text in which it must open.
std::size_t endOfBracedClass(std::string_view text, std::string_view start)
{
    const auto open = start.find_first_of("{[");
    const auto close =
        open == start.npos || start[open] != '{' ? text.npos : text.find("}::", open);
    return close == text.npos ? 0 : close + 1;
}

} // namespace

std::string_view leadingNodeId(std::string_view text)
{
    auto word = text.substr(0, text.find(' '));
    const auto file = word.find(".py::");
    if (file == std::string_view::npos
        || word.substr(0, file).find_first_of("'\"[(=") != std::string_view::npos)
        return {};
    const auto classEnd = endOfBracedClass(text, word);
    word = text.substr(0, text.find(' ', classEnd));
    const auto open = word.find('[', classEnd);
    if (open == std::string_view::npos)
        return word;
    // Parameters may hold spaces, and brackets that do not pair up.
    std::size_t firstEnd = word.size();
    bool hasEnd = false;
    int depth = 0;
    for (auto at = open; at < text.size(); ++at) {
        depth += text[at] == '[' ? 1 : text[at] == ']' ? -1 : 0;
        if (text[at] != ']' || (at + 1 < text.size() && text[at + 1] != ' ' && text[at + 1] != '@'))
            continue;
        if (depth <= 0)
            return text.substr(0, text.find(' ', at));
        firstEnd = hasEnd ? firstEnd : at + 1;
        hasEnd = true;
    }
    return text.substr(0, firstEnd);
}

std::optional<TestName> splitNodeId(std::string_view id)
{
    const auto path = id.substr(0, id.find('[', endOfBracedClass(id, id)));
    const auto first = path.find("::");
    const auto last = path.rfind("::");
    if (first == std::string_view::npos || first == 0 || last + 2 == id.size())
        return std::nullopt;
    std::string className(last < first + 2 ? "" : id.substr(first + 2, last - first - 2));
    for (auto at = className.find("::"); at != std::string::npos; at = className.find("::", at))
        className.replace(at, 2, ".");
    return TestName{replaced(id.substr(0, first), '\\', '/'), std::move(className),
                    std::string(id.substr(last + 2))};
}

TestName wholeFileTest(std::string_view file)
{
    if (file.ends_with(".py"))
        file.remove_suffix(3);
    const auto path = replaced(file, '\\', '/');
    return {path + ".py", "", replaced(path, '/', '.')};
}

} // namespace crosshatch
