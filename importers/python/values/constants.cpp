#include "importers/python/values/constants.h"

#include "importers/python/values/flow.h"
#include "importers/python/values/integers.h"
#include "importers/python/vocabulary.h"
#include "models/domain/dtype.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;
using python::Value;

std::optional<std::string> interpolatedText(const Expr& string)
{
    std::string text;
    for (const auto& [piece, field] : python::stringParts(*string.node)) {
        const bool isPlain = field && field->children.size() == 1 && !field->text.ends_with("=}");
        const Expr inner = isPlain ? string.at(field->children[0]) : Expr{};
        const auto value = field ? constantOf(inner) : piece;
        if (!value)
            return std::nullopt;
        // A dtype is printed with its module.
        if (const Value named = field ? resolve(inner) : Value(); namesDtype(named))
            text.append(beforeLast(named.name, '.')).append(".");
        text += *value;
    }
    return text;
}

/// Strings that are put together from constants.
std::optional<std::string> computedText(const Expr& expr)
{
    const python::Descent descent(expr.module());
    if (descent.refused())
        return std::nullopt;
    if (python::isString(*expr.node))
        return interpolatedText(expr);
    for (const Element& branch : branchesOf(expr)) {
        if (branch.condition.evaluate({}) == Truth::Yes)
            return constantOf(branch.expr);
    }
    if (expr.is("binary_operator") && expr.node->textOf("operator") == "+") {
        const auto left = constantOf(expr.child("left"));
        const auto right = left ? constantOf(expr.child("right")) : std::nullopt;
        // Numbers are added, not joined.
        if (right && left->find_first_not_of("-.0123456789") != std::string::npos)
            return *left + *right;
    } else if (expr.is("attribute") && expr.node->textOf("attribute") == "__name__") {
        const python::Call named{resolve(expr.child("object"))};
        // What is imported under another name may be a module, whose own name is dotted.
        const auto& variables = named.callee.variables;
        if (const auto name = named.calleeName();
            !name.empty()
            && (named.callee.definition() || variables.empty() || variables.front() == name))
            return std::string(name);
    } else if (expr.is("call") && expr.node->textOf("function") == "str") {
        const Expr argument = readCall(expr).arguments.get(0, "");
        return namesDtype(resolve(argument)) ? std::nullopt : constantOf(argument);
    }
    return std::nullopt;
}

} // namespace

std::optional<std::string> constantOf(const Expr& expr)
{
    const Value value = resolve(expr);
    if (!value.settled)
        return std::nullopt;
    if (namesDtype(value)) {
        const auto dtype = canonicalDtype(afterLast(value.name, '.'));
        return dtype.empty() ? std::nullopt : std::optional(std::string(dtype));
    }
    if (value.name.ends_with(".__name__") && expr.is("attribute"))
        return computedText(expr);
    if (!value.expr)
        return std::nullopt;
    const python::Node& node = *value.expr.node;
    const python::Node* magnitude = node.type == "unary_operator" && node.text.starts_with('-')
                                        ? node.child("argument")
                                        : &node;
    for (const std::string_view type : {"integer", "float", "true", "false", "none"}) {
        if (magnitude && magnitude->type == type)
            return (magnitude == &node ? "" : "-") + std::string(magnitude->text);
    }
    if (const auto number = node.type.ends_with("_operator") ? integerOf(expr) : std::nullopt)
        return std::to_string(*number);
    return value.additions.empty() ? computedText(value.expr) : std::nullopt;
}

bool namesDtype(const Value& value)
{
    return isInVocabulary(&PythonVocabulary::dtypeModule, beforeLast(value.name, '.'));
}

bool isOmitted(const Expr& argument)
{
    return !argument || resolve(argument).expr.is("none");
}

} // namespace crosshatch
