#include "importers/python/values/elements.h"

#include "importers/python/computed.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "importers/python/vocabulary.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;

bool keepsItsArguments(std::string_view function)
{
    constexpr std::array<std::string_view, 10> names{
        "dict",      "set",           "frozenset",       "list", "tuple", "sorted",
        "copy.copy", "copy.deepcopy", "itertools.chain", "iter"};
    return std::ranges::count(names, function) > 0;
}

/// Whether a function makes the entry for what it was given.
bool isEntryOfArgument(const Expr& item)
{
    if (isComputed(item))
        return item.is("identifier");
    return item.is("call") && item.scope->parent
           && askVocabularies<&PythonVocabulary::isEntryOfVariable>(item);
}

bool isSurelyFilled(const Expr& collection)
{
    return std::ranges::any_of(elementsOf(collection).items, [](const Element& item) {
        return item.condition.evaluate({}) == Truth::Yes;
    });
}

class Gatherer {
public:
    explicit Gatherer(bool wantsPairs) : m_wantsPairs(wantsPairs) {}

    Elements take() { return std::move(m_found); }

    void add(const Expr& collection, Condition condition)
    {
        if (!collection)
            return;
        if (const auto* pack = collection.is("identifier") && !m_wantsPairs
                                   ? packNamed(collection.node->text, collection.scope.get())
                                   : nullptr;
            pack && pack->keywords.empty()) {
            m_found.mayHoldMore = m_found.mayHoldMore || pack->incomplete;
            for (const Expr& item : pack->positional)
                m_found.items.push_back({item, condition});
            return;
        }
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
        } else if (expr.is("boolean_operator") && expr.node->textOf("operator") == "or"
                   && isSurelyFilled(expr.child("left"))) {
            add(expr.child("left"), condition);
        } else if (expr.is("binary_operator")) {
            addOperands(expr, condition);
        } else if (const auto branches = branchesOf(expr); !branches.empty()) {
            for (const Element& branch : branches)
                add(branch.expr, condition && branch.condition);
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
        if (condition.evaluate({}) == Truth::Yes && !isComputed(literal))
            m_found.literals.push_back(literal);
        for (const Node& item : literal.node->children) {
            if (item.type.ends_with("_splat") && !item.children.empty())
                add(literal.at(item.children[0]), condition);
            else
                m_found.items.push_back({withoutPlaceholder(literal.at(item)), condition});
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
            if (!source.isComplete()) {
                auto scope =
                    std::make_shared<python::Scope>(python::Scope{&expr.module(), expr.scope});
                bindPattern(clause.child("left"), {}, *scope);
                m_found.patterns.push_back({parts.data(), scope});
            }
        } else if (!clause.children.empty()) {
            addComprehension(expr, next + 1, condition && conditionOf(expr.at(clause.children[0])));
        }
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
            addSplatted(expr, call, condition);
            return;
        }
        if (methodName == "difference" || methodName == "intersection")
            return add(method.child("object"), condition && undecided());
        if (methodName == "items" || methodName == "keys" || methodName == "values")
            return addOfDict(expr, method.child("object"), methodName, condition);
        if (call.callee.name == "filter")
            return add(call.arguments.get(1, ""), condition && undecided());

        if (const Expr parts = flattenedBy(call))
            return addEachOf(parts, condition);
        const auto first = m_found.items.size();
        if (call.callee.name == "reversed") {
            add(call.arguments.get(0, ""), condition);
            return std::reverse(m_found.items.begin() + static_cast<std::ptrdiff_t>(first),
                                m_found.items.end());
        }
        if (const auto items = itemsOfIterator(expr, call)) {
            for (const Element& item : *items)
                m_found.items.push_back({item.expr, condition && item.condition});
            return;
        }
        addMadeBy(expr, call, condition);
        // A helper that is told what to name is applied here, though it builds its entries there.
        const bool isTold = !call.arguments.positional.empty() || !call.arguments.keywords.empty();
        for (auto at = first; isTold && at < m_found.items.size(); ++at) {
            if (Expr& item = m_found.items[at].expr; isEntryOfArgument(item))
                item = python::computed(expr, "_0", {item});
        }
    }

    void addMadeBy(const Expr& expr, const python::Call& call, const Condition& condition)
    {
        if (const auto yields = yieldsOf(call); !yields.empty())
            return addYields(yields, condition);
        const auto family = askVocabularies<&PythonVocabulary::dtypeFamily>(call.calleeName());
        const auto results = family.empty() ? resultsOf(call) : std::vector<Element>();
        if (results.empty())
            m_found.unread.push_back(expr);
        for (const Element& result : results)
            add(result.expr, condition && result.condition);
    }

    void addEachOf(const Expr& collections, const Condition& condition)
    {
        const Elements parts = elementsOf(collections);
        m_found.mayHoldMore = m_found.mayHoldMore || !parts.isComplete();
        for (const Element& part : parts.items)
            add(part.expr, condition && part.condition);
    }

    /// `set().union(*table.values())`, whose arguments are no literal.
    void addSplatted(const Expr& expr, const python::Call& call, const Condition& condition)
    {
        if (!call.arguments.incomplete)
            return;
        const auto& given = expr.node->child("arguments")->children;
        if (given.size() == 1 && given[0].type == "list_splat" && !given[0].children.empty()
            && call.arguments.positional.empty())
            addEachOf(expr.at(given[0].children[0]), condition);
        else
            m_found.mayHoldMore = true;
    }

    void addYields(const std::vector<Element>& yields, const Condition& condition)
    {
        for (const auto& [yield, reached] : yields) {
            const Expr value = yield.at(yield.node->children[0]);
            m_found.mayHoldMore = m_found.mayHoldMore || reached.evaluate({}) != Truth::Yes;
            if (yield.node->text.starts_with("yield from"))
                add(value, condition && reached);
            else
                m_found.items.push_back({value, condition && reached});
        }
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

void bindPattern(const Node* pattern, const Expr& value, python::Scope& scope)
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
