#include "importers/dialects/pytest/reading/generators/class_uses.h"

#include "importers/python/values/elements.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {

using python::Expr;
using python::lastName;

void forEachOuterCall(const python::Module& module, std::initializer_list<std::string_view> signs,
                      const std::function<void(const python::Spot&)>& visit)
{
    const Expr root = rootOf(module);
    for (const python::Node& statement : root.node->children) {
        const auto shows = [&](std::string_view sign) { return contains(statement.text, sign); };
        if (undecorated(statement).type == "class_definition" || std::ranges::none_of(signs, shows))
            continue;
        walk(root.at(statement), [&](const python::Spot& spot) {
            if (spot.expr.is("call") && !spot.within("class_definition"))
                visit(spot);
        });
    }
}

bool namesClass(const python::Spot& call, const Expr& argument, std::string_view className)
{
    if (!argument)
        return false;
    if (lastName(argument.node) == className)
        return true;
    const python::Spot* loop = call.within("for_statement");
    if (!loop || loop->expr.node->textOf("left") != argument.node->text)
        return false;
    return std::ranges::any_of(
        elementsOf(loop->expr.child("right")).items,
        [&](const Element& item) { return lastName(item.expr.node) == className; });
}

Expr classBehind(const Expr& argument)
{
    const python::Value value = resolve(argument);
    return value.definition().is("class_definition") ? value.expr : Expr{};
}

} // namespace crosshatch
