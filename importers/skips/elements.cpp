#include "importers/skips/elements.h"

#include "importers/skips/conditions.h"
#include "importers/skips/dtype_families.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;

bool keepsItsArguments(std::string_view function)
{
    constexpr std::array<std::string_view, 8> names{"set",           "frozenset",      "list",
                                                    "tuple",         "sorted",         "copy.copy",
                                                    "copy.deepcopy", "itertools.chain"};
    return std::ranges::count(names, function) > 0;
}

class Gatherer {
public:
    Elements take() { return std::move(m_found); }

    void add(const Expr& collection, Condition condition)
    {
        if (!collection)
            return;
        const python::Descent descent(collection.module());
        const python::Value value = descent.refused() ? python::Value{} : resolve(collection);
        if (!value.settled) {
            m_found.mayHoldMore = true;
            condition = std::move(condition) && undecided();
        }
        if (value.expr)
            addResolved(value.expr, condition);
        else
            m_found.unread.push_back(collection);
        for (const auto& [binding, scope] : value.additions) {
            const Condition added = binding->conditional ? condition && undecided() : condition;
            if (binding->kind == python::Binding::Kind::AddOne)
                m_found.items.push_back({{binding->node, scope}, added});
            else
                add({binding->node, scope}, added);
        }
    }

private:
    void addResolved(const Expr& expr, const Condition& condition)
    {
        if (python::isCollection(*expr.node)) {
            addLiteral(expr, condition);
        } else if (expr.is("binary_operator")) {
            addOperands(expr, condition);
        } else if (expr.is("conditional_expression") && expr.node->children.size() == 3) {
            const auto& parts = expr.node->children;
            const Condition chosen = conditionOf(expr.at(parts[1]));
            add(expr.at(parts[0]), condition && chosen);
            add(expr.at(parts[2]), condition && !chosen);
        } else if (expr.is("list_comprehension") || expr.is("set_comprehension")
                   || expr.is("generator_expression")) {
            addComprehension(expr, 1, condition);
        } else if (expr.is("call")) {
            addCall(expr, condition);
        } else if (!expr.is("dictionary") || !expr.node->children.empty()) {
            m_found.unread.push_back(expr);
        }
    }

    void addLiteral(const Expr& literal, const Condition& condition)
    {
        if (condition.evaluate({}) == Truth::Yes)
            m_found.literals.push_back(literal);
        for (const Node& item : literal.node->children) {
            if (item.type == "list_splat" && !item.children.empty())
                add(literal.at(item.children[0]), condition);
            else
                m_found.items.push_back({literal.at(item), condition});
        }
    }

    void addOperands(const Expr& expr, const Condition& condition)
    {
        const auto operation = expr.node->textOf("operator");
        if (operation == "|" || operation == "+") {
            add(expr.child("left"), condition);
            add(expr.child("right"), condition);
        } else if (operation == "-" || operation == "&") {
            add(expr.child("left"), condition && undecided());
        } else {
            m_found.unread.push_back(expr);
        }
    }

    /// Goes through the clauses from `next` on. The scope of `expr` binds those before it.
    void addComprehension(const Expr& expr, std::size_t next, const Condition& condition)
    {
        const auto& parts = expr.node->children;
        const python::Descent descent(expr.module());
        if (descent.refused() || parts.empty()) {
            m_found.mayHoldMore = true;
        } else if (next == parts.size()) {
            m_found.items.push_back({expr.at(parts[0]), condition});
        } else if (const Node& clause = parts[next]; clause.type == "for_in_clause") {
            const Elements source = elementsOf(expr.at(clause).child("right"));
            m_found.mayHoldMore = m_found.mayHoldMore || !source.isComplete();
            for (const Element& item : source.items) {
                auto scope =
                    std::make_shared<python::Scope>(python::Scope{&expr.module(), expr.scope});
                bindPattern(clause.child("left"), item.expr, *scope);
                addComprehension({expr.node, scope}, next + 1, condition && item.condition);
            }
        } else if (!clause.children.empty()) {
            addComprehension(expr, next + 1, condition && conditionOf(expr.at(clause.children[0])));
        }
    }

    static void bindPattern(const Node* pattern, const Expr& value, python::Scope& scope)
    {
        if (!pattern)
            return;
        if (pattern->type == "identifier") {
            scope.parameters[pattern->text] = value;
            return;
        }
        const auto parts = elementsOf(value).items;
        const auto& names = pattern->children;
        for (std::size_t at = 0; at < names.size(); ++at)
            bindPattern(&names[at], parts.size() == names.size() ? parts[at].expr : Expr{}, scope);
    }

    void addCall(const Expr& expr, const Condition& condition)
    {
        const auto call = readCall(expr);
        const Expr method = expr.child("function");
        const auto methodName = method.is("attribute") ? method.node->textOf("attribute") : "";
        const bool extendsObject =
            !keepsItsArguments(call.callee.name) && (methodName == "union" || methodName == "copy");
        if (extendsObject)
            add(method.child("object"), condition);
        if (extendsObject || keepsItsArguments(call.callee.name)) {
            for (const Expr& argument : call.arguments.positional)
                add(argument, condition);
            m_found.mayHoldMore = m_found.mayHoldMore || call.arguments.incomplete;
            return;
        }
        if (call.callee.name == "filter")
            return add(call.arguments.get(1, ""), condition && undecided());

        const auto results =
            isDtypeFamily(call.calleeName()) ? std::vector<Element>() : resultsOf(call);
        if (results.empty())
            m_found.unread.push_back(expr);
        for (const Element& result : results)
            add(result.expr, condition && result.condition);
    }

    Elements m_found;
};

} // namespace

Elements elementsOf(const Expr& collection)
{
    Gatherer gatherer;
    gatherer.add(collection, {});
    return gatherer.take();
}

} // namespace crosshatch
