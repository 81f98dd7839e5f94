#include "importers/skips/conditions.h"

#include "importers/skips/dtype_families.h"
#include "importers/skips/elements.h"
#include "importers/skips/python/calls.h"
#include "importers/skips/python/literals.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;
using python::Value;

struct Subject {
    std::string fact;
    /// A `device` argument, which may be "cuda:0" where the fact says "cuda".
    bool mayHaveIndex = false;

    explicit operator bool() const { return !fact.empty(); }
};

Condition known(bool holds)
{
    return Condition::constant(holds ? Truth::Yes : Truth::No);
}

Subject parameterSubject(std::string_view name)
{
    return {std::string(name), name == fact::device};
}

Subject subjectOf(const Expr& expr);

Subject attributeSubject(const Expr& attribute)
{
    const auto name = attribute.node->textOf("attribute");
    const Expr object = attribute.child("object");
    if (name == "device_type" && !resolve(object).parameter.empty())
        return {fact::device};
    if (name == "formatted_name" && subjectOf(object).fact == fact::op)
        return {fact::op};
    if (const Expr made = resolve(object).expr; name == "type" && made.is("call")) {
        const auto call = readCall(made);
        if (call.callee.name == "torch.device")
            return {subjectOf(call.arguments.get(0, "device")).fact};
    }
    return {};
}

Subject subjectOf(const Expr& expr)
{
    if (!expr)
        return {};
    const python::Descent descent(expr.module());
    const Value value = resolve(expr);
    if (descent.refused())
        return {};
    if (!value.parameter.empty())
        return value.settled ? parameterSubject(value.parameter) : Subject{};
    if (std::ranges::any_of(value.variables, isDeviceVariable) && !constantOf(expr))
        return {fact::moduleDevice};
    if (value.expr.is("attribute"))
        return attributeSubject(value.expr);
    // The predicate of `decorateIf` is given the test's arguments as a dict.
    if (value.expr.is("subscript") && !resolve(value.expr.child("value")).parameter.empty())
        return parameterSubject(constantOf(value.expr.child("subscript")).value_or(""));
    return {};
}

Condition subjectAmong(const Subject& subject, const Expr& values)
{
    Condition among = factAmong(subject.fact, values);
    if (!subject.mayHaveIndex)
        return among;
    return std::move(among) && (Condition::is(fact::device, {"cpu", "meta"}) || undecided());
}

Condition equality(const Expr& left, const Expr& right)
{
    const auto leftConstant = constantOf(left);
    const auto rightConstant = constantOf(right);
    if (leftConstant && rightConstant)
        return known(leftConstant == rightConstant);
    const Subject subject = subjectOf(leftConstant ? right : left);
    const auto& constant = leftConstant ? leftConstant : rightConstant;
    // The facts do not say which index a device has.
    if (!subject || !constant || (subject.mayHaveIndex && contains(*constant, ":")))
        return undecided();
    return subjectAmong(subject, leftConstant ? left : right);
}

Condition membership(const Expr& item, const Expr& container)
{
    if (const Subject device = subjectOf(container); device.mayHaveIndex && constantOf(item))
        return factAmong(device.fact, item);
    const Subject subject = subjectOf(item);
    return subject ? subjectAmong(subject, container) : undecided();
}

Condition comparison(const Expr& expr)
{
    std::vector<Expr> operands;
    std::string operation;
    for (const python::Node& part : expr.node->children) {
        if (part.role.starts_with("operator"))
            operation = part.type;
        else
            operands.push_back(expr.at(part));
    }
    if (operands.size() != 2)
        return undecided();
    if (operation == "==" || operation == "is")
        return equality(operands[0], operands[1]);
    if (operation == "!=" || operation == "is not")
        return !equality(operands[0], operands[1]);
    if (operation == "in")
        return membership(operands[0], operands[1]);
    return operation == "not in" ? !membership(operands[0], operands[1]) : undecided();
}

Condition callResult(const Expr& expr)
{
    const Expr method = expr.child("function");
    if (!method.is("attribute") || method.node->textOf("attribute") != "startswith")
        return undecided();
    const Subject subject = subjectOf(method.child("object"));
    const Expr prefixes = readCall(expr).arguments.get(0, "");
    const bool isDevice = subject.fact == fact::device || subject.fact == fact::moduleDevice;
    return isDevice && prefixes ? factAmong(subject.fact, prefixes) : undecided();
}

} // namespace

Condition conditionOf(const Expr& expr)
{
    const Value value = resolve(expr);
    const Expr& meant = value.expr;
    if (!value.parameter.empty() && value.settled) {
        const std::string name(value.parameter);
        return Condition::is(name, {"True"})
               || (!Condition::is(name, {"False", "None"}) && undecided());
    }
    if (!meant || !value.settled)
        return undecided();
    const python::Descent descent(meant.module());
    if (descent.refused())
        return undecided();

    if (meant.is("true") || meant.is("false") || meant.is("none"))
        return known(meant.is("true"));
    if (const auto text = python::plainString(*meant.node))
        return known(!text->empty());
    if (meant.is("integer"))
        return known(meant.node->text != "0");
    if (meant.is("not_operator"))
        return !conditionOf(meant.child("argument"));
    if (meant.is("boolean_operator")) {
        Condition left = conditionOf(meant.child("left"));
        Condition right = conditionOf(meant.child("right"));
        return meant.node->textOf("operator") == "and" ? std::move(left) && std::move(right)
                                                       : std::move(left) || std::move(right);
    }
    if (meant.is("comparison_operator"))
        return comparison(meant);
    return meant.is("call") ? callResult(meant) : undecided();
}

Condition factAmong(const std::string& factName, const Expr& values)
{
    if (auto single = constantOf(values))
        return Condition::is(factName, {std::move(*single)});

    const Elements elements = elementsOf(values);
    std::vector<std::string> constants;
    bool complete = !elements.mayHoldMore;
    for (const Element& element : elements.items) {
        const auto constant = constantOf(element.expr);
        const bool isSure = constant && element.condition.evaluate({}) == Truth::Yes;
        if (isSure)
            constants.push_back(*constant);
        complete = complete && isSure;
    }
    for (const Expr& unread : elements.unread)
        complete = addDtypeFamily(unread, constants) && complete;
    Condition listed = Condition::is(factName, std::move(constants));
    return complete ? listed : std::move(listed) || undecided();
}

std::optional<std::string> constantOf(const Expr& expr)
{
    const Value value = resolve(expr);
    if (!value.settled)
        return std::nullopt;
    if (beforeLast(value.name, '.') == "torch") {
        const auto dtype = canonicalDtype(afterLast(value.name, '.'));
        return dtype.empty() ? std::nullopt : std::optional(std::string(dtype));
    }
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
    return python::plainString(node);
}

bool isOmitted(const Expr& argument)
{
    return !argument || resolve(argument).expr.is("none");
}

bool isDeviceVariable(std::string_view name)
{
    const auto lower = lowered(name.substr(name.starts_with('_') ? 1 : 0));
    return lower == "device" || lower == "device_type" || lower == "test_device";
}

} // namespace crosshatch
