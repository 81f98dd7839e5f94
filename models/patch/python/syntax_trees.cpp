#include "models/patch/python/syntax_trees.h"

#include "models/domain/python_literals.h"
#include "models/suite/source_reader.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

void addVariables(const Node& node, std::vector<const Node*>& found)
{
    if (node.type == "identifier")
        found.push_back(&node);
    for (const Node& child : node.children) {
        if (child.role != "attribute" && !(node.type == "keyword_argument" && child.role == "name"))
            addVariables(child, found);
    }
}

} // namespace

const Node& SyntaxTrees::rootOf(const SourceFilePtr& file)
{
    // Several readers may have loaded one file, and a base run has other versions of it.
    auto& versions = m_roots[{file->path, file->inRepository}];
    for (const auto& [known, root] : versions) {
        if (known == file || known->text == file->text)
            return *root;
    }
    return *versions.emplace_back(file, std::make_unique<Node>(sourceReader().parse(file->text)))
                .second;
}

NodePath SyntaxTrees::pathTo(const Location& place)
{
    NodePath path{&rootOf(place.file)};
    for (;;) {
        const auto& children = path.back()->children;
        const auto next = std::ranges::upper_bound(children, place.begin, {}, &Node::begin);
        if (next == children.begin() || std::prev(next)->end() < place.end)
            return path;
        path.push_back(&*std::prev(next));
    }
}

void forEachNode(const Node& node, const std::function<void(const Node&)>& visit)
{
    visit(node);
    for (const Node& child : node.children)
        forEachNode(child, visit);
}

const Node* keywordArgument(const Node& call, std::string_view name)
{
    const Node* list = call.child("arguments");
    if (!list)
        return nullptr;
    const auto found = std::ranges::find_if(list->children, [&](const Node& argument) {
        return argument.type == "keyword_argument" && argument.textOf("name") == name;
    });
    return found == list->children.end() ? nullptr : &*found;
}

const Node* argumentOf(const Node& call, std::size_t position, std::string_view name)
{
    if (const Node* keyword = keywordArgument(call, name))
        return keyword->child("value");
    const Node* list = call.child("arguments");
    if (!list || list->type != "argument_list" || position >= list->children.size())
        return nullptr;
    const Node& argument = list->children[position];
    return argument.type == "keyword_argument" || argument.type.ends_with("splat") ? nullptr
                                                                                   : &argument;
}

const Node* firstStatementOf(const Node& function)
{
    const Node* body = function.child("body");
    if (!body || body->children.empty())
        return nullptr;
    const Node& first = body->children.front();
    const bool isDocstring = first.type == "expression_statement" && first.children.size() == 1
                             && python::isString(first.children[0]);
    if (!isDocstring)
        return &first;
    return body->children.size() > 1 ? &body->children[1] : nullptr;
}

bool takesParameter(const Node& function, std::string_view name)
{
    const Node* parameters = function.child("parameters");
    return parameters && std::ranges::any_of(parameters->children, [&](const Node& parameter) {
               return (parameter.children.empty() ? parameter : parameter.children[0]).text == name;
           });
}

std::string_view boundName(const Node& clause)
{
    return clause.type == "aliased_import" ? clause.textOf("alias")
                                           : clause.text.substr(0, clause.text.find('.'));
}

std::vector<const Node*> variablesIn(const Node& code)
{
    std::vector<const Node*> found;
    addVariables(code, found);
    return found;
}

} // namespace crosshatch
