#include "models/patch/python/brackets.h"

#include "models/patch/text/lines.h"

namespace crosshatch {

Brackets::Brackets(const python::Node& collection, std::string_view fileText)
    : isTuple(collection.type == "tuple"), opener(collection.begin), closer(collection.end() - 1)
{
    auto at = opener + 1;
    // Returns the first opening parenthesis before `limit`, or `limit`.
    const auto readGap = [&](std::uint32_t limit) {
        auto nextBegin = limit;
        for (; at < limit; ++at) {
            const char c = fileText[at];
            if (c == '#')
                at = lineEnd(fileText, at) - 1;
            else if (c == '(')
                nextBegin = std::min(nextBegin, at);
            else if (c == ')' && !items.empty())
                items.back().end = at + 1;
            else if (c == ',' && !items.empty())
                items.back().comma = at;
        }
        return nextBegin;
    };
    for (const python::Node& child : collection.children) {
        const auto begin = readGap(child.begin);
        items.push_back({&child, begin, child.end()});
        at = child.end();
    }
    readGap(closer);
}

bool hasBrackets(const python::Node& node)
{
    return node.type == "list" || node.type == "tuple" || node.type == "set"
           || node.type == "dictionary" || node.type == "argument_list";
}

bool takesItems(const python::Node& node)
{
    return hasBrackets(node) || node.type == "none" || node.text == "set()"
           || node.text == "tuple()";
}

} // namespace crosshatch
