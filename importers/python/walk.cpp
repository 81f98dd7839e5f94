#include "importers/python/walk.h"

#include "importers/python/calls.h"

namespace crosshatch::python {
namespace {

void walkFrom(const Spot& spot, const std::function<void(const Spot&)>& visit)
{
    visit(spot);
    for (const Node& child : spot.expr.node->children) {
        if (!child.children.empty() && child.type != "string")
            walkFrom({childIn(spot.expr, child), &spot}, visit);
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

Expr childIn(const Expr& parent, const Node& child)
{
    if (child.role == "body" && isFunction(*parent.node))
        return {&child, enterUnbound(parent)};
    if (child.role == "body" && parent.is("class_definition"))
        return {&child, classScope(parent)};
    return parent.at(child);
}

void walk(const Expr& root, const std::function<void(const Spot&)>& visit)
{
    walkFrom({root}, visit);
}

Expr evaluatedBy(Expr statement)
{
    if ((statement.is("expression_statement") || statement.is("return_statement"))
        && !statement.node->children.empty())
        statement = statement.at(statement.node->children[0]);
    return statement.is("assignment") ? statement.child("right") : statement;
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
