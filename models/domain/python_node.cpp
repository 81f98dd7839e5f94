#include "models/domain/python_node.h"

#include <algorithm>

namespace crosshatch::python {

const Node* Node::child(std::string_view childRole) const
{
    const auto found = std::ranges::find(children, childRole, &Node::role);
    return found == children.end() ? nullptr : &expanded(*found);
}

std::string_view Node::textOf(std::string_view childRole) const
{
    const auto found = std::ranges::find(children, childRole, &Node::role);
    return found == children.end() ? std::string_view() : found->text;
}

const Node& expanded(const Node& node)
{
    DeferredBody* body = node.deferred.get();
    if (!body)
        return node;
    std::call_once(body->once, [&] { body->parsed = body->parse(node); });
    return body->parsed;
}

Location locate(const Node& node, std::shared_ptr<const SourceFile> file)
{
    return {std::move(file), node.begin, node.end(), node.line, node.lastLine};
}

const Node& undecorated(const Node& statement)
{
    const Node* inner =
        statement.type == "decorated_definition" ? statement.child("definition") : nullptr;
    return inner ? *inner : statement;
}

std::vector<const Node*> decoratorsOf(const Node& statement)
{
    std::vector<const Node*> decorators;
    if (statement.type != "decorated_definition")
        return decorators;
    for (const Node& child : statement.children) {
        if (child.type == "decorator" && !child.children.empty())
            decorators.push_back(&child);
    }
    return decorators;
}

bool isFunction(const Node& node)
{
    return node.type == "function_definition" || node.type == "lambda";
}

bool isCollection(const Node& node)
{
    return node.type == "list" || node.type == "tuple" || node.type == "set"
           || node.type == "expression_list";
}

} // namespace crosshatch::python
