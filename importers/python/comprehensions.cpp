#include "importers/python/comprehensions.h"

#include "importers/python/syntax.h"
#include "models/domain/text.h"

#include <string>

namespace crosshatch::python {

bool isItemOfComprehension(const Location& item, const Location& body)
{
    if (item.file->path != body.file->path || item.begin < body.end)
        return false;
    const auto between = std::string_view(item.file->text).substr(body.end, item.end - body.end);
    const auto in = between.find(" in ");
    if (!trimmed(between).starts_with("for ") || in == between.npos)
        return false;
    // Closed right after the item, what follows the body is then one whole clause.
    const auto opener = trimmed(between.substr(in + 4)).substr(0, 1);
    const auto* closer = opener == "(" ? ",)]" : opener == "[" ? "]]" : "}]";
    const auto code = "[_ " + std::string(between) + closer;
    const Syntax syntax = parse(code);
    const auto& statements = syntax.root.children;
    if (syntax.partial || statements.size() != 1 || statements[0].children.size() != 1)
        return false;
    const Node& whole = statements[0].children[0];
    const Node* items = whole.children.size() == 2 ? whole.children[1].child("right") : nullptr;
    return whole.type == "list_comprehension" && items && isCollection(*items);
}

} // namespace crosshatch::python
