#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/values/flow.h"
#include "models/domain/text.h"

#include <algorithm>

// Decorators that leave no test behind: a factory without its parentheses, and a wrapper of
// methods on a class. They make no site, only a fault.

namespace crosshatch {
namespace {

using python::Expr;
using python::Node;

/// Helpers that only hand on to other helpers are followed this far.
constexpr int deepestHandOver = 4;

/// Empty if it takes none by name.
std::string_view firstParameterOf(const Node& function)
{
    const Node* parameters = function.child("parameters");
    const auto names = python::parameterNames(function);
    return names.empty() || parameters->children.front().text.starts_with('*') ? "" : names.front();
}

bool isGivenOnly(const Node& call, std::string_view name)
{
    const Node* list = call.type == "call" ? call.child("arguments") : nullptr;
    return list && list->children.size() == 1 && list->children.front().text == name;
}

bool anyNodeIn(const Node& node, const auto& isWanted)
{
    return isWanted(node) || std::ranges::any_of(expanded(node).children, [&](const Node& child) {
               return anyNodeIn(child, isWanted);
           });
}

bool callsOrWraps(const Node& function, std::string_view name)
{
    return !name.empty() && anyNodeIn(function, [&](const Node& node) {
        return node.type == "call"
               && (node.textOf("function") == name
                   || (python::lastName(node.child("function")) == "wraps"
                       && node.child("function")->type != "call" && isGivenOnly(node, name)));
    });
}

bool asksWhatItIs(const Node& function, std::string_view name)
{
    return anyNodeIn(function, [&](const Node& node) {
        const Node* list = node.type == "call" ? node.child("arguments") : nullptr;
        if (!list || list->children.empty() || list->children.front().text != name)
            return false;
        const auto question = python::lastName(&node);
        return question.starts_with("is") || question == "type" || question == "callable";
    });
}

void addReturned(const Expr& code, std::vector<Expr>& values)
{
    for (const Node& child : expanded(*code.node).children) {
        if (child.type == "return_statement")
            values.push_back(child.children.empty() ? Expr{} : code.at(child.children.front()));
        else if (!isFunction(child) && child.type != "class_definition")
            addReturned(code.at(child), values);
    }
}

/// What each `return` of a `def` gives, whether or not it is reached.
std::vector<Expr> returnedBy(const Expr& function)
{
    std::vector<Expr> values;
    if (const Node* body = function.node->child("body"))
        addReturned({body, enterUnbound(function)}, values);
    return values;
}

/// Empty unless the expression surely is a `def`.
Expr definitionBehind(const Expr& expr)
{
    const python::Value value = resolve(expr);
    const Expr function = value.definition();
    return value.settled && function.is("function_definition") ? function : Expr{};
}

/// The same for one that no decorator has turned into something else.
Expr plainFunctionBehind(const Expr& expr)
{
    return resolve(expr).expr.is("function_definition") ? definitionBehind(expr) : Expr{};
}

/// Whether it is given a function: it calls or wraps it, or returns it, perhaps decorated.
bool takesFunction(const Expr& function)
{
    const auto name = firstParameterOf(*function.node);
    if (name.empty() || name == "self" || name == "cls")
        return false;
    return callsOrWraps(*function.node, name)
           || std::ranges::any_of(returnedBy(function), [&](const Expr& value) {
                  return value
                         && (value.node->text == name
                             || (isGivenOnly(*value.node, name)
                                 && value.child("function").is("call")));
              });
}

/// Whether all that it returns is a decorator, whatever it is given.
bool onlyMakesDecorators(const Expr& function, int depth = 0)
{
    const auto name = firstParameterOf(*function.node);
    if (depth > deepestHandOver || callsOrWraps(*function.node, name))
        return false;
    const auto values = returnedBy(function);
    return !values.empty() && std::ranges::all_of(values, [&](const Expr& value) {
        if (!value.is("call")) {
            const Expr made = plainFunctionBehind(value);
            return made && takesFunction(made);
        }
        const auto callee = resolve(value.child("function")).name;
        const Expr factory = plainFunctionBehind(value.child("function"));
        return unittestName(callee) == "skipIf" || unittestName(callee) == "skipUnless"
               || (factory && onlyMakesDecorators(factory, depth + 1));
    });
}

/// Whether it puts a function in the place of what it is given, without asking if that is a class.
bool onlyWrapsInFunction(const Expr& function, int depth = 0)
{
    const auto name = firstParameterOf(*function.node);
    if (depth > deepestHandOver || name.empty() || asksWhatItIs(*function.node, name))
        return false;
    bool wraps = false;
    for (const Expr& value : returnedBy(function)) {
        const bool handsOver = value && isGivenOnly(*value.node, name);
        const Expr inner =
            handsOver ? plainFunctionBehind(value.child("function")) : definitionBehind(value);
        if (!inner)
            return false;
        if (handsOver ? onlyWrapsInFunction(inner, depth + 1)
                      : callsOrWraps(*inner.node, name) && !takesFunction(inner))
            wraps = true;
        // What may also be called with arguments returns a decorator then.
        else if (handsOver || !takesFunction(inner))
            return false;
    }
    return wraps;
}

bool isKnownWrapper(const std::string& dottedName, const python::Arguments* arguments)
{
    const auto gates = askMechanisms<&Mechanism::interpret>(dottedName, arguments);
    return !gates.empty() && std::ranges::all_of(gates, [](const Gate& gate) {
        return gate.stage == Stage::Wrapper;
    });
}

bool isForMethodsOnly(const Expr& decorator)
{
    const python::Value value = resolve(decorator);
    if (!value.name.empty())
        return isKnownWrapper(value.name, nullptr);
    if (!value.settled || !value.expr.is("call")) {
        const Expr function = plainFunctionBehind(decorator);
        return function && onlyWrapsInFunction(function);
    }
    const auto call = readCall(value.expr);
    if (!call.callee.name.empty())
        return isKnownWrapper(call.callee.name, &call.arguments);
    auto results = resultsOf(call);
    std::erase_if(results, [](const Element& result) { return result.condition.isNever(); });
    return !results.empty() && std::ranges::all_of(results, [](const Element& result) {
        const Expr made = plainFunctionBehind(result.expr);
        return made && onlyWrapsInFunction(made);
    });
}

bool holdsTests(const Node& classDefinition)
{
    const Node* body = classDefinition.child("body");
    return contains(classDefinition.textOf("superclasses"), "Test")
           || (body && std::ranges::any_of(body->children, [](const Node& member) {
                   return isFunction(undecorated(member))
                          && undecorated(member).textOf("name").starts_with("test");
               }));
}

void declareMisapplied(const python::Spot& spot, Ledger& ledger)
{
    if (!spot.expr.is("decorator") || spot.within("function_definition"))
        return;
    const Node& definition = undecorated(*spot.parent->expr.node);
    const std::string owner(definition.textOf("name"));
    const bool isClass = definition.type == "class_definition";
    if (isClass ? !holdsTests(definition) : !owner.starts_with("test"))
        return;
    const Expr applied = spot.expr.at(spot.expr.node->children[0]);
    const std::string name(python::lastName(applied.node));
    const Expr bare = plainFunctionBehind(applied);
    if (bare && onlyMakesDecorators(bare)) {
        ledger.faults.push_back(
            {SiteFault::Kind::Malformed, spot.expr.location(),
             name + " makes a decorator, and is not called, so " + owner
                 + (isClass ? " is no class any more, and none of its tests runs"
                            : " passes without running")
                 + "; call it, as in @" + name + "(…)",
             bare.location()});
    } else if (isClass && isForMethodsOnly(applied)) {
        declareMalformed(ledger, spot.expr,
                         name + " is for methods: it turns " + owner
                             + " into a function, so its tests vanish on every device; put it on "
                               "each test, or skip the class with unittest.skipIf");
    }
}

} // namespace

extern const Mechanism misappliedDecoratorMechanism{.mayDeclare = mayHoldDecoratorGates,
                                                    .declare = declareMisapplied};

} // namespace crosshatch
