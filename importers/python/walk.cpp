#include "importers/python/walk.h"

#include "importers/python/calls.h"

namespace crosshatch::python {
namespace {

void walkFrom(const Spot& spot, const std::function<void(const Spot&)>& visit)
{
    visit(spot);
    const Expr& expr = spot.expr;
    for (const Node& child : expr.node->children) {
        if (child.children.empty() || child.type == "string")
            continue;
        ScopePtr scope = expr.scope;
        if (child.role == "body" && isFunction(*expr.node))
            scope = enterUnbound(expr);
        else if (child.role == "body" && expr.is("class_definition"))
            scope = classScope(expr);
        walkFrom({{&child, std::move(scope)}, &spot}, visit);
    }
}

} // namespace

const Spot* Spot::within(std::string_view type) const
{
    const Spot* outer = parent;
    while (outer && !outer->expr.is(type))
        outer = outer->parent;
    return outer;
}

std::string_view Spot::nameOfEnclosing(std::string_view type) const
{
    const Spot* outer = within(type);
    return outer ? outer->expr.node->textOf("name") : "";
}

std::string_view Spot::keyword() const
{
    const Spot* outer = parent;
    while (outer && (isCollection(*outer->expr.node) || outer->expr.is("binary_operator")))
        outer = outer->parent;
    return outer && outer->expr.is("keyword_argument") ? outer->expr.node->textOf("name") : "";
}

void walk(const Expr& root, const std::function<void(const Spot&)>& visit)
{
    walkFrom({root}, visit);
}

std::string_view lastName(const Node* node)
{
    while (node && node->type == "call")
        node = node->child("function");
    if (node && node->type == "attribute")
        return node->textOf("attribute");
    return node && node->type == "identifier" ? node->text : "";
}

} // namespace crosshatch::python
