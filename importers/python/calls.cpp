#include "importers/python/calls.h"

#include "models/domain/text.h"

#include <utility>

namespace crosshatch::python {
namespace {

constexpr int deepestPartial = 8;

bool isClassMethod(const Expr& callee)
{
    return callee.is("decorated_definition") && callee.node->text.starts_with("@classmethod");
}

void append(Arguments& arguments, const Arguments& more)
{
    arguments.positional.insert(arguments.positional.end(), more.positional.begin(),
                                more.positional.end());
    for (const auto& [name, value] : more.keywords)
        arguments.keywords[name] = value;
    arguments.incomplete = arguments.incomplete || more.incomplete;
}

/// Adds what `*` or `**` makes of a literal or a `dict(…)`. False if it is neither.
bool addSplat(Arguments& arguments, const Expr& operand)
{
    const Descent descent(operand.module());
    const Value value = resolve(operand);
    if (descent.refused() || !value.expr || !value.settled || !value.additions.empty())
        return false;
    const Expr& meant = value.expr;
    if (meant.is("call") && meant.node->textOf("function") == "dict") {
        Arguments more = readCall(meant).arguments;
        const bool whole = std::exchange(more.positional, {}).empty();
        append(arguments, more);
        return whole;
    }
    if (!meant.is("dictionary") && !isCollection(*meant.node))
        return false;
    for (const Node& item : meant.node->children) {
        const Node* key = item.child("key");
        if (key && key->type == "string" && key->children.size() == 3)
            arguments.keywords[key->children[1].text] = meant.at(item).child("value");
        else if (meant.is("dictionary") || item.type.ends_with("_splat"))
            return false;
        else
            arguments.positional.push_back(meant.at(item));
    }
    return true;
}

Arguments readArguments(const Expr& list)
{
    Arguments arguments;
    if (list.is("generator_expression"))
        arguments.positional.push_back(list);
    if (!list.is("argument_list"))
        return arguments;
    for (const Node& node : list.node->children) {
        if (node.type == "keyword_argument") {
            arguments.keywords[node.textOf("name")] = list.at(node).child("value");
        } else if (!node.type.ends_with("_splat")) {
            arguments.positional.push_back(list.at(node));
        } else if (const auto* pack = packNamed(afterLast(node.text, '*'), list.scope.get())) {
            append(arguments, *pack);
        } else if (node.children.empty() || !addSplat(arguments, list.at(node.children[0]))) {
            arguments.incomplete = true;
        }
    }
    return arguments;
}

/// "x" for `x: int = 1`, "*args" for `*args`, "*" for the bare star.
std::string_view declaredName(const Node& parameter)
{
    if (const Node* name = parameter.child("name"))
        return name->text;
    const bool typed = parameter.type == "typed_parameter" && !parameter.children.empty();
    return typed ? parameter.children[0].text : parameter.text;
}

std::shared_ptr<Scope> emptyScope(const Expr& function)
{
    const Node* block = function.is("lambda") ? nullptr : function.node->child("body");
    return std::make_shared<Scope>(Scope{&function.module(), function.scope, block, true});
}

} // namespace

const Arguments* packNamed(std::string_view name, const Scope* scope)
{
    for (; scope; scope = scope->parent.get()) {
        if (const auto found = scope->packs.find(name); found != scope->packs.end())
            return &found->second;
    }
    return nullptr;
}

std::string_view Call::calleeName() const
{
    const Expr definition = callee.definition();
    return definition ? definition.node->textOf("name") : afterLast(callee.name, '.');
}

Call readCall(const Expr& call)
{
    const Expr function = call.child("function");
    Call result{resolve(function), readArguments(call.child("arguments"))};
    const Descent descent(call.module());
    for (int step = 0; step < deepestPartial && result.callee.expr.is("call") && !descent.refused();
         ++step) {
        Call maker = readCall(result.callee.expr);
        auto& given = maker.arguments.positional;
        if (maker.callee.name != "functools.partial" || given.empty())
            break;
        Call unwrapped{resolve(given.front())};
        given.erase(given.begin());
        unwrapped.arguments = std::move(maker.arguments);
        append(unwrapped.arguments, result.arguments);
        result = std::move(unwrapped);
    }
    if (isClassMethod(result.callee.expr))
        result.arguments.positional.insert(result.arguments.positional.begin(),
                                           function.child("object"));
    return result;
}

ScopePtr enter(const Expr& function, const Arguments& arguments)
{
    auto scope = emptyScope(function);
    const Node* parameters = function.node->child("parameters");
    if (!parameters)
        return scope;
    Arguments left = arguments;
    for (const Node& parameter : parameters->children) {
        const auto name = declaredName(parameter);
        if (name.starts_with('*')) {
            Arguments& pack = scope->packs[afterLast(name, '*')];
            pack.incomplete = left.incomplete;
            if (name.starts_with("**"))
                pack.keywords = left.keywords;
            else
                pack.positional = std::exchange(left.positional, {});
            scope->parameters[afterLast(name, '*')] = {};
        } else if (name != "/") {
            Expr value = left.get(0, name);
            const bool given = value || !left.positional.empty() || left.incomplete;
            if (!left.positional.empty())
                left.positional.erase(left.positional.begin());
            left.keywords.erase(name);
            scope->parameters[name] = given ? value : function.at(parameter).child("value");
        }
    }
    return scope;
}

ScopePtr enterUnbound(const Expr& function)
{
    return enter(function, {{}, {}, true});
}

std::vector<std::string_view> parameterNames(const Node& function)
{
    std::vector<std::string_view> names;
    if (const Node* parameters = function.child("parameters")) {
        for (const Node& parameter : parameters->children)
            names.push_back(declaredName(parameter));
    }
    return names;
}

} // namespace crosshatch::python
