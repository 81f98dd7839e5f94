#include "importers/python/values/conditions.h"

#include "importers/python/calls.h"
#include "importers/python/values/backend_checks.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "importers/python/values/subjects.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;
using python::Value;

Condition known(bool holds)
{
    return Condition::constant(holds ? Truth::Yes : Truth::No);
}

Condition isTrue(const std::string& name)
{
    return Condition::is(name, {"True"})
           || (!Condition::is(name, {"False", "None"}) && undecided());
}

Condition subjectAmong(const Subject& subject, const Expr& values)
{
    Condition among = factAmong(subject.fact, values);
    if (!subject.mayHaveIndex)
        return among;
    Condition hasNoIndex = undecided();
    for (const PythonVocabulary* words : partsOfDialects<&Dialect::vocabulary>()) {
        if (!words->devicesWithoutIndex.empty())
            hasNoIndex = Condition::is(fact::device, words->devicesWithoutIndex) || hasNoIndex;
    }
    return std::move(among) && std::move(hasNoIndex);
}

Condition equality(const Expr& left, const Expr& right)
{
    const auto leftConstant = constantOf(left);
    const auto rightConstant = constantOf(right);
    if (leftConstant && rightConstant)
        return known(leftConstant == rightConstant);
    const Subject subject = subjectOf(leftConstant ? right : left);
    const auto& constant = leftConstant ? leftConstant : rightConstant;
    if (!subject && constant)
        return backendAmong(left, right).value_or(undecided());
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
    return subject ? subjectAmong(subject, container)
                   : backendAmong(item, container).value_or(undecided());
}

/// `left < right`, where one side is a parameter and the other a number.
Condition isLess(const Expr& left, const Expr& right)
{
    const auto leftConstant = constantOf(left);
    const auto bound = leftConstant ? leftConstant : constantOf(right);
    const Subject subject = subjectOf(leftConstant ? right : left);
    if (!subject || !bound)
        return undecided();
    return leftConstant ? Condition::above(subject.fact, *bound)
                        : Condition::below(subject.fact, *bound);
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
    if (operation == "<" || operation == ">")
        return operation == "<" ? isLess(operands[0], operands[1])
                                : isLess(operands[1], operands[0]);
    if (operation == "<=" || operation == ">=")
        return !(operation == ">=" ? isLess(operands[0], operands[1])
                                   : isLess(operands[1], operands[0]));
    if (operation == "in")
        return membership(operands[0], operands[1]);
    return operation == "not in" ? !membership(operands[0], operands[1]) : undecided();
}

std::optional<Condition> conditionOfName(std::string_view name)
{
    return askVocabularies<&PythonVocabulary::conditionOfName>(name);
}

Condition answerOf(const python::Call& call)
{
    const Expr function = call.callee.definition();
    if (!function)
        return undecided();
    const python::Descent descent(function.module(), *function.node);
    const auto answers =
        descent.refused() ? std::vector<Element>() : resultsOf(call, Loops::Unrolled);
    constexpr std::size_t mostAnswers = 8;
    if (answers.empty() || answers.size() > mostAnswers)
        return undecided();
    Condition holds = Condition::constant(Truth::No);
    for (const Element& answer : answers)
        holds = std::move(holds) || (answer.condition && conditionOf(answer.expr));
    return holds;
}

Condition callResult(const Expr& expr)
{
    const Expr method = expr.child("function");
    const auto call = readCall(expr);
    if (auto check = conditionOfName(call.callee.name))
        return std::move(*check);
    if (call.callee.name == "bool")
        return conditionOf(call.arguments.get(0, ""));
    if (auto check = backendCheckOf(call))
        return std::move(*check);
    // A function of one expression is a named condition. Longer ones may return in many ways, and
    // are read only if they are asked about backends.
    if (const Expr function = call.callee.definition();
        function && call.callee.settled && python::isFunction(*function.node)
        && (function.node->lastLine - function.node->line < 4
            || (call.arguments.positional.size() == 1
                && !backendWordsIn(call.arguments.positional[0]).empty()))
        && !contains(function.node->text, "try:"))
        return answerOf(call);
    if (!method.is("attribute") || method.node->textOf("attribute") != "startswith")
        return undecided();
    const Subject subject = subjectOf(method.child("object"));
    const Expr prefixes = call.arguments.get(0, "");
    const bool isDevice = subject.fact == fact::device || subject.fact == fact::moduleDevice
                          || subject.fact == fact::gpu;
    return isDevice && prefixes ? factAmong(subject.fact, prefixes) : undecided();
}

/// Adds the dtypes that a call of one of the suite's helpers returns. False if the expression is no
/// such call, or if some of its dtypes cannot be read.
bool addDtypeFamily(const Expr& expr, std::vector<std::string>& dtypes)
{
    if (!expr.is("call"))
        return false;
    const auto call = readCall(expr);
    const auto members = askVocabularies<&PythonVocabulary::dtypeFamily>(call.calleeName());
    if (members.empty())
        return false;
    for (const auto member : split(members, " "))
        dtypes.emplace_back(member);
    bool complete = !call.arguments.incomplete;
    for (const Expr& argument : call.arguments.positional) {
        if (const auto dtype = constantOf(argument))
            dtypes.push_back(*dtype);
        else
            complete = false;
    }
    return complete;
}

} // namespace

Condition predicateOf(const Expr& function)
{
    return answerOf({resolve(function), {{}, {}, true}});
}

Condition caseOf(const Expr& subject, const Expr& clause)
{
    const auto& parts = clause.node->children;
    if (parts.size() != 2 || parts[0].type != "case_pattern")
        return undecided();
    if (parts[0].text == "_")
        return {};
    const auto& inner = parts[0].children;
    const auto& options =
        inner.size() == 1 && inner[0].type == "union_pattern" ? inner[0].children : inner;
    Condition any = options.empty() ? undecided() : known(false);
    for (const python::Node& option : options)
        any = std::move(any)
              || (python::isString(option) ? equality(subject, clause.at(option)) : undecided());
    return any;
}

Condition reachedWhen(const python::Spot& spot)
{
    Condition reached;
    for (const python::Spot* inner = &spot; inner->parent; inner = inner->parent) {
        const Expr& outer = inner->parent->expr;
        const python::Node* branch = inner->expr.node;
        if (outer.is("except_clause") || outer.is("while_statement") || outer.is("case_clause"))
            reached = std::move(reached) && undecided();
        if ((outer.is("if_statement") || outer.is("elif_clause")) && branch->role == "consequence")
            reached = std::move(reached) && conditionOf(outer.child("condition"));
        if (!outer.is("if_statement") || branch->role != "alternative")
            continue;
        reached = std::move(reached) && !conditionOf(outer.child("condition"));
        for (const python::Node* earlier = outer.node->children.data(); earlier != branch;
             ++earlier) {
            if (earlier->type == "elif_clause")
                reached = std::move(reached) && !conditionOf(outer.at(*earlier).child("condition"));
        }
    }
    return reached;
}

Condition conditionOf(const Expr& expr)
{
    const Value value = resolve(expr);
    const Expr& meant = value.expr;
    if (auto check =
            conditionOfName(value.variables.empty() ? value.name : value.variables.front()))
        return std::move(*check);
    if (auto check = conditionOfName(value.name))
        return std::move(*check);
    if (!value.parameter.empty() && value.settled)
        return isTrue(std::string(value.parameter));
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
    if (meant.is("binary_operator") && meant.node->textOf("operator") == "&")
        return backendAmong(meant.child("left"), meant.child("right")).value_or(undecided());
    if (meant.is("comparison_operator"))
        return comparison(meant);
    if (auto check = meant.is("attribute")
                         ? askVocabularies<&PythonVocabulary::conditionOfAttribute>(meant)
                         : std::nullopt)
        return std::move(*check);
    if (const Subject flag = meant.is("subscript") ? subjectOf(meant) : Subject{})
        return isTrue(flag.fact);
    return meant.is("call") ? callResult(meant) : undecided();
}

Condition factAmong(const std::string& factName, const Expr& values)
{
    const auto spelt = [&](const std::string& value) {
        return factName == fact::op ? replaced(value, '.', '_') : value;
    };
    if (const auto single = constantOf(values))
        return Condition::is(factName, {spelt(*single)});

    const Elements elements = elementsOf(values);
    std::vector<std::string> constants;
    bool complete = !elements.mayHoldMore;
    for (const Element& element : elements.items) {
        const auto constant = constantOf(element.expr);
        const bool isSure = constant && element.condition.evaluate({}) == Truth::Yes;
        if (isSure)
            constants.push_back(spelt(*constant));
        complete = complete && isSure;
    }
    for (const Expr& unread : elements.unread)
        complete = addDtypeFamily(unread, constants) && complete;
    Condition listed = Condition::is(factName, std::move(constants));
    return complete ? listed : std::move(listed) || undecided();
}

} // namespace crosshatch
