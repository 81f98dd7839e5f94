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
    constexpr std::array<std::string_view, 9> names{
        "dict",   "set",       "frozenset",     "list",           "tuple",
        "sorted", "copy.copy", "copy.deepcopy", "itertools.chain"};
    return std::ranges::count(names, function) > 0;
}

class Gatherer {
public:
    explicit Gatherer(bool wantsPairs) : m_wantsPairs(wantsPairs) {}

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
            addLater(*binding, scope, 0,
                     binding->conditional ? condition && undecided() : condition);
        }
    }

private:
    /// Goes round the loops that the statement stands in, from the one at `depth` inwards.
    void addLater(const python::Binding& binding, const python::ScopePtr& scope, std::size_t depth,
                  const Condition& condition)
    {
        const Expr added{binding.node, scope};
        const python::Descent descent(added.module());
        if (depth < binding.loops.size() && !descent.refused()) {
            const Expr loop = added.at(*binding.loops[depth]);
            const Elements source = elementsOf(loop.child("right"));
            m_found.mayHoldMore = m_found.mayHoldMore || !source.isComplete();
            for (const Element& item : source.items) {
                auto inner = std::make_shared<python::Scope>(python::Scope{&added.module(), scope});
                bindPattern(loop.node->child("left"), item.expr, *inner);
                addLater(binding, inner, depth + 1, condition && item.condition);
            }
            if (source.items.empty())
                addLater(binding, scope, depth + 1, condition && undecided());
        } else if (binding.kind == python::Binding::Kind::AddOne) {
            m_found.items.push_back({added, condition});
        } else {
            add(added, condition);
        }
    }

    void addResolved(const Expr& expr, const Condition& condition)
    {
        if (m_wantsPairs ? expr.is("dictionary")
                         : python::isCollection(*expr.node) || expr.is("pair")) {
            addLiteral(expr, condition);
        } else if (expr.is("dictionary") && !expr.node->children.empty()) {
            addOfDict(expr, expr, "keys", condition);
        } else if (expr.is("subscript") && !m_wantsPairs) {
            addSubscript(expr, condition);
        } else if (expr.is("binary_operator")) {
            addOperands(expr, condition);
        } else if (expr.is("conditional_expression") && expr.node->children.size() == 3) {
            const auto& parts = expr.node->children;
            const Condition chosen = conditionOf(expr.at(parts[1]));
            add(expr.at(parts[0]), condition && chosen);
            add(expr.at(parts[2]), condition && !chosen);
        } else if (expr.is("list_comprehension") || expr.is("set_comprehension")
                   || expr.is("generator_expression")
                   || (m_wantsPairs && expr.is("dictionary_comprehension"))) {
            addComprehension(expr, 1, condition);
        } else if (expr.is("call")) {
            addCall(expr, condition);
        } else if (!expr.is("dictionary")) {
            m_found.unread.push_back(expr);
        }
    }

    /// `table["key"]`. With a key that is known only at run time, any value may be the one.
    void addSubscript(const Expr& expr, const Condition& condition)
    {
        const Elements pairs = pairsOf(expr.child("value"));
        const auto wanted = constantOf(expr.child("subscript"));
        if (!pairs.isComplete() || !wanted)
            m_found.unread.push_back(expr);
        for (const auto& [pair, holds] : pairs.items) {
            if (!wanted || constantOf(pair.child("key")) == wanted)
                add(pair.child("value"),
                    condition && holds && (wanted ? Condition() : undecided()));
        }
    }

    void addLiteral(const Expr& literal, const Condition& condition)
    {
        if (condition.evaluate({}) == Truth::Yes)
            m_found.literals.push_back(literal);
        for (const Node& item : literal.node->children) {
            if (item.type.ends_with("_splat") && !item.children.empty())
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
        if (methodName == "difference" || methodName == "intersection")
            return add(method.child("object"), condition && undecided());
        if (methodName == "items" || methodName == "keys" || methodName == "values")
            return addOfDict(expr, method.child("object"), methodName, condition);
        if (call.callee.name == "filter")
            return add(call.arguments.get(1, ""), condition && undecided());

        const auto results =
            isDtypeFamily(call.calleeName()) ? std::vector<Element>() : resultsOf(call);
        if (results.empty())
            m_found.unread.push_back(expr);
        for (const Element& result : results)
            add(result.expr, condition && result.condition);
    }

    /// The elements of `items()` are `pair` nodes, which unpack as a key and a value.
    void addOfDict(const Expr& expr, const Expr& dict, std::string_view view,
                   const Condition& condition)
    {
        const Elements pairs = pairsOf(dict);
        if (!pairs.isComplete())
            m_found.unread.push_back(expr);
        for (const auto& [pair, holds] : pairs.items) {
            m_found.items.push_back(
                {view == "items" ? pair : pair.child(view == "keys" ? "key" : "value"),
                 condition && holds});
        }
    }

    bool m_wantsPairs;
    Elements m_found;
};

} // namespace

Elements elementsOf(const Expr& collection)
{
    Gatherer gatherer(false);
    gatherer.add(collection, {});
    return gatherer.take();
}

Elements pairsOf(const Expr& dict)
{
    Gatherer gatherer(true);
    gatherer.add(dict, {});
    Elements pairs = gatherer.take();
    std::erase_if(pairs.items, [](const Element& item) { return !item.expr.child("value"); });
    return pairs;
}

} // namespace crosshatch
