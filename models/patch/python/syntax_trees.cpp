#include "models/patch/python/syntax_trees.h"

#include "models/domain/python_literals.h"
#include "models/domain/text.h"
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

/// By name, where it is first bound.
using FirstBindings = std::map<std::string_view, std::uint32_t>;

/// What only one branch of an `if` binds may be unbound, as under `if TYPE_CHECKING:`.
void addFirstBindings(const Node& code, FirstBindings& found)
{
    if (code.type == "function_definition" || code.type == "class_definition") {
        found.try_emplace(code.textOf("name"), code.end());
    } else if (code.type.starts_with("import_")) {
        for (const Node& clause : code.children) {
            if (clause.role == "name")
                found.try_emplace(boundName(clause), code.end());
        }
    } else if (code.type == "assignment") {
        for (const auto name : split(code.textOf("left"), ", ()"))
            found.try_emplace(name, code.end());
    } else if (code.type == "if_statement") {
        FirstBindings taken;
        FirstBindings otherwise;
        addFirstBindings(*code.child("consequence"), taken);
        if (code.children.back().type == "else_clause")
            addFirstBindings(code.children.back(), otherwise);
        for (const auto& [name, at] : otherwise) {
            if (taken.contains(name))
                found.try_emplace(name, at);
        }
    } else {
        for (const Node& child : code.children)
            addFirstBindings(child, found);
    }
}

} // namespace

const Node& SyntaxTrees::rootOf(const SourceFilePtr& file)
{
    const Node*& found = m_rootsByFile[file];
    if (found)
        return *found;
    // Several readers may have loaded one file, and a base run has other versions of it.
    auto& versions = m_roots[{file->path, file->inRepository}];
    for (const auto& [known, root] : versions) {
        if (known->text == file->text)
            return *(found = root.get());
    }
    versions.emplace_back(file, std::make_unique<Node>(sourceReader().parse(file->text)));
    return *(found = versions.back().second.get());
}

bool SyntaxTrees::mentions(const SourceFilePtr& file, const std::string& text)
{
    return remembered(file, "mentions " + text, [&] { return contains(file->text, text); });
}

bool SyntaxTrees::isBoundAt(const SourceFilePtr& file, std::string_view name, std::uint32_t at)
{
    const FirstBindings& all = remembered(file, "bindings", [&] {
        FirstBindings found;
        addFirstBindings(rootOf(file), found);
        return found;
    });
    const auto first = all.find(name);
    return first != all.end() && first->second <= at;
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

NodePath decoratorsAt(const Location& definition, SyntaxTrees& syntax)
{
    const NodePath path = syntax.pathTo(definition);
    return path.size() < 2 ? NodePath() : decoratorsOf(*path.end()[-2]);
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
