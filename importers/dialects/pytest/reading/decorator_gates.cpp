#include "importers/dialects/pytest/reading/decorator_gates.h"

#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/own_mark_gates.h"
#include "importers/dialects/pytest/reading/skip_call_finder.h"
#include "importers/python/lineage.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/elements.h"
#include "importers/python/values/reasons.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Arguments;
using python::Expr;
using python::Node;
using Gates = std::vector<Gate>;

Gates gatesOnAnything(const Expr& decorator);

Gates guessFromName(std::string_view dottedName, Source source)
{
    Gates guess = guessFromWords(afterLast(dottedName, '.'), source);
    for (const auto revise : hooks<&Mechanism::reviseGuess>())
        revise(dottedName, source, guess);
    return guess;
}

Gates gatesOfName(const std::string& dottedName, const Arguments* arguments)
{
    Gates gates = askMechanisms<&Mechanism::interpret>(dottedName, arguments);
    return gates.empty() ? guessFromName(dottedName, Source::Missing) : std::move(gates);
}

/// Whether an argument is the decorated test, or something made of it.
bool carriesTest(const Expr& argument, std::string_view testParameter)
{
    if (argument.is("identifier"))
        return argument.node->text == testParameter || resolve(argument).definition();
    const Expr list = argument.is("call") ? argument.child("arguments") : Expr{};
    return list && list.node->children.size() == 1
           && carriesTest(list.at(list.node->children[0]), testParameter);
}

/// A decorator may only flag its test, for unittest or for a generator of copies to act on.
std::optional<Gate> gateOfAttribute(const Expr& assignment)
{
    if (!assignment.is("assignment") || !assignment.child("right").is("true"))
        return std::nullopt;
    const Expr target = assignment.child("left");
    return askMechanisms<&Mechanism::gateOfFlag>(
        target.is("attribute") ? target.node->textOf("attribute") : "");
}

/// `why` for the statement `test.__unittest_skip_why__ = why`.
Expr reasonOfSkipFlag(const Expr& statement)
{
    const auto& parts = statement.node->children;
    const bool isIt = parts.size() == 1 && parts[0].type == "assignment"
                      && parts[0].textOf("left").ends_with(".__unittest_skip_why__");
    return isIt ? statement.at(parts[0]).child("right") : Expr{};
}

/// Finds `decorator(test)` in an expression.
void addApplications(Gates& gates, const Element& code, std::string_view testParameter)
{
    if (auto gate = gateOfAttribute(code.expr))
        addGates(gates, {std::move(*gate)}, code.condition);
    if (const Expr& expr = code.expr; expr.is("call")) {
        const Expr list = expr.child("arguments");
        if (list && list.node->children.size() == 1 && carriesTest(expr, testParameter))
            addGates(gates, gatesOnAnything(expr.child("function")), code.condition);
        // A decorator of a class may wrap its tests one by one.
        if (list && list.node->children.size() == 3 && expr.node->textOf("function") == "setattr"
            && list.node->children[0].text == testParameter
            && list.node->children[2].type == "call")
            addGates(gates, gatesOnAnything(list.at(list.node->children[2]).child("function")),
                     code.condition);
    }
    if (const auto branches = branchesOf(code.expr); !branches.empty()) {
        for (const Element& branch : branches)
            addApplications(gates, {branch.expr, code.condition && branch.condition},
                            testParameter);
        return;
    }
    for (const Node& part : code.expr.node->children)
        addApplications(gates, {code.expr.at(part), code.condition}, testParameter);
}

/// For a function that is given the test as its first argument, before `more`.
Gates gatesOfWrapper(const Expr& function, Arguments more, const Expr& self = {})
{
    const std::size_t testPosition = self ? 1 : 0;
    const auto names = python::parameterNames(*function.node);
    const python::Descent descent(function.module(), *function.node);
    if (names.size() <= testPosition || descent.refused())
        return {};
    more.positional.insert(more.positional.begin(), testPosition + 1, Expr{});
    more.positional.front() = self;
    const auto inside = enter(function, more);
    Gates gates;
    std::optional<ReasonPattern> flagReason;
    forEachStatement(
        function, inside,
        [&](const Element& statement) {
            if (const Expr why = reasonOfSkipFlag(statement.expr))
                flagReason = flagReason ? ReasonPattern() : reasonOf(why);
            if (undecorated(*statement.expr.node).type != "function_definition")
                return addApplications(gates, statement, names[testPosition]);
            for (const Node* decorator : decoratorsOf(*statement.expr.node))
                addGates(gates, gatesOnAnything(statement.expr.at(decorator->children[0])),
                         statement.condition);
        },
        Loops::Unrolled);
    SkipSites calls = SkipCallFinder().sitesIn(function, inside, Stage::Wrapper);
    // One that tells classes from functions flags the first, and wraps the second.
    const bool flagsClasses =
        !calls.empty()
        && contains(function.node->text,
                    "isinstance(" + std::string(names[testPosition]) + ", type)");
    for (Gate& gate : gates) {
        if (!flagReason || gate.effect != Effect::Skip || gate.reason.isExact()
            || gate.reason.hasText())
            continue;
        gate.reason = *flagReason;
        gate.stage = flagsClasses ? Stage::ClassMark : gate.stage;
    }
    for (SkipSite& site : calls)
        gates.push_back(std::move(site.gate));
    return gates;
}

/// For an instance of a class with `__call__`.
Gates gatesOfInstance(const Expr& classDefinition, const Expr& instance)
{
    const Expr method = methodIn(lineageOf(classDefinition), "__call__");
    return method ? gatesOfWrapper(method, {}, instance) : Gates();
}

Gates gatesOfCall(const Expr& expr)
{
    auto call = readCall(expr);
    if (auto& given = call.arguments.positional;
        call.callee.name == "functools.partial" && !given.empty()) {
        const python::Value wrapped = resolve(given.front());
        const Expr function = wrapped.definition();
        given.erase(given.begin());
        // `partial(skipIf, True)` takes the test for its reason, and then skips it without one.
        if (!unittestName(wrapped.name).empty())
            return gatesOfName(wrapped.name, &call.arguments);
        return function && given.empty() ? gatesOfWrapper(function, call.arguments) : Gates{};
    }
    if (!call.callee.name.empty())
        return gatesOfName(call.callee.name, &call.arguments);
    Gates gates;
    if (const Expr callee = call.callee.definition(); callee.is("class_definition"))
        gates = gatesOfInstance(callee, expr);
    for (const Element& result : resultsOf(call))
        addGates(gates, gatesOnAnything(result.expr), result.condition);
    return gates.empty() ? guessFromName(call.calleeName(), Source::Read) : gates;
}

Gates gatesOfCode(const Expr& decorator)
{
    const python::Value value = resolve(decorator);
    const Expr& meant = value.expr;
    Gates gates;
    if (!value.name.empty()) {
        gates = gatesOfName(value.name, nullptr);
    } else if (const Expr function = value.definition();
               function && python::isFunction(*function.node)) {
        gates = gatesOfWrapper(function, {});
    } else if (meant.is("call")) {
        gates = gatesOfCall(meant);
    } else {
        for (const Element& branch : branchesOf(meant))
            addGates(gates, gatesOnAnything(branch.expr), branch.condition);
    }
    // What a conditional assignment or definition may have left in place.
    for (const auto& [binding, scope] : value.additions)
        addGates(gates, gatesOnAnything({binding->node, scope}), {});
    if (gates.empty())
        gates = guessFromName(python::lastName(decorator.node), Source::Read);
    Gates settled;
    addGates(settled, std::move(gates), value.settled ? Condition() : undecided());
    return settled;
}

/// With the gates that it puts on classes only.
Gates gatesOnAnything(const Expr& decorator)
{
    if (!decorator)
        return {};
    const python::Descent descent(decorator.module());
    if (descent.refused())
        return {};
    if (Gates own = gatesOfOwnMarks(decorator); !own.empty()) {
        // A helper may make pytest's marks too.
        std::ranges::copy_if(gatesOfCode(decorator), std::back_inserter(own),
                             [](const Gate& gate) { return gate.stage == Stage::PytestMark; });
        return own;
    }
    return gatesOfCode(decorator);
}

} // namespace

bool mayHoldDecoratorGates(std::string_view source)
{
    const auto has = [&](std::string_view sign) { return contains(source, sign); };
    return mentionsSkip(source) || has("xpectedFailure") || has("@only") || has(".mark.")
           || (has("@") && (has("f test") || has("Test")));
}

Gates gatesOf(const Expr& decorator)
{
    Gates gates = gatesOnAnything(decorator);
    std::erase_if(gates, [](const Gate& gate) { return gate.stage == Stage::ClassMark; });
    return gates;
}

Gates gatesOfAny(const Expr& decorators)
{
    Gates gates = gatesOf(decorators);
    for (SkipSite& site : gates.empty() ? sitesOfList(decorators, "") : SkipSites())
        gates.push_back(std::move(site.gate));
    return gates;
}

void addGates(Gates& all, Gates more, const Condition& condition)
{
    for (Gate& gate : more) {
        gate.condition = condition && gate.condition;
        all.push_back(std::move(gate));
    }
}

Gates gatesOnClass(const Expr& decorator)
{
    Gates gates = gatesOnAnything(decorator);
    for (Gate& gate : gates)
        gate.stage = gate.stage == Stage::FunctionMark ? Stage::ClassMark : gate.stage;
    return gates;
}

void addSites(SkipSites& sites, SiteKind kind, const Location& location, Gates gates,
              const Condition& condition)
{
    for (Gate& gate : gates) {
        gate.condition = condition && gate.condition;
        sites.push_back(
            {gate.stage == Stage::MadeMark ? markHelperKind : kind, location, std::move(gate)});
    }
}

void append(SkipSites& sites, SkipSites more)
{
    std::ranges::move(more, std::back_inserter(sites));
}

SkipSites sitesOfList(const Expr& decorators, SiteKind kind)
{
    SkipSites sites;
    for (const Element& item : elementsOf(decorators).items)
        addSites(sites, kind, item.expr.location(), gatesOf(item.expr), item.condition);
    putOutermostFirst(sites);
    return sites;
}

void putOutermostFirst(SkipSites& sites)
{
    const auto expectedFailures = std::ranges::stable_partition(
        sites, [](const SkipSite& site) { return site.gate.effect == Effect::Skip; });
    std::reverse(sites.begin(), expectedFailures.begin());
}

} // namespace crosshatch
