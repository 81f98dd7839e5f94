#include "importers/dialects/pytest/reading/skip_call_finder.h"

#include "importers/dialects/pytest/reading/call_gates.h"
#include "importers/python/lineage.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;

constexpr int deepestHelper = 3;

/// The dotted names before a bracket or after an equals sign, and what looks so in strings.
std::vector<std::string_view> calledOrAssignedNames(std::string_view code)
{
    const auto isInName = [](char c) {
        return isAlphanumeric(c) || c == '_' || c == '.' || (c & 0x80) != 0;
    };
    std::vector<std::string_view> names;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const std::size_t begin = at;
        while (at < code.size() && isInName(code[at]))
            ++at;
        if (at > begin && code[begin] != '.' && !isDigit(code[begin])
            && (code.substr(at).starts_with('(') || code.substr(at).starts_with(" (")
                || code.substr(0, begin).ends_with(" = ")))
            names.push_back(code.substr(begin, at - begin));
    }
    return names;
}

} // namespace

SkipSites SkipCallFinder::sitesIn(const Expr& function, const python::ScopePtr& inside, Stage stage)
{
    SkipSites sites;
    const auto name = function.is("lambda") ? "lambda" : function.node->textOf("name");
    forEachStatement(function, inside, [&](const Element& statement) {
        const Expr inner = undecorated(statement.expr);
        if (!inner.is("function_definition")) {
            if (!inner.is("class_definition"))
                addCalls(sites, statement, name, stage);
            return;
        }
        if (function.is("module") || (stage != Stage::Wrapper && !mayHoldSkipCall(*inner.node)))
            return;
        // A decorator's inner function is the test; a test's inner function may never run.
        const auto runs = stage == Stage::Wrapper ? Condition() : undecided();
        for (SkipSite& site : sitesIn(inner, enterUnbound(inner), stage)) {
            site.gate.condition = statement.condition && runs && site.gate.condition;
            sites.push_back(std::move(site));
        }
    });
    return sites;
}

void SkipCallFinder::addCalls(SkipSites& sites, const Element& code, std::string_view function,
                              Stage stage)
{
    Expr expr = evaluatedBy(code.expr);
    if (expr.is("with_item") || expr.is("not_operator"))
        expr = expr.child(expr.is("with_item") ? "value" : "argument");
    if (expr.is("as_pattern") && !expr.node->children.empty())
        expr = expr.at(expr.node->children[0]);
    if (!expr)
        return;
    if (expr.is("boolean_operator") && mayHoldSkipCall(*expr.node)) {
        const Condition left = conditionOf(expr.child("left"));
        const bool needsBoth = expr.node->textOf("operator") == "and";
        return addCalls(sites, {expr.child("right"), code.condition && (needsBoth ? left : !left)},
                        function, stage);
    }
    if (auto gate = gateOfSkipCall(expr)) {
        gate->stage = stage;
        gate->condition = code.condition && gate->condition;
        sites.push_back({kindOfCallIn(function), expr.location(), std::move(*gate)});
    } else if (expr.is("call") && m_helperDepth < deepestHelper) {
        addHelper(sites, {expr, code.condition}, stage);
    }
}

void SkipCallFinder::addHelper(SkipSites& sites, const Element& call, Stage stage)
{
    const Expr callee = call.expr.child("function");
    const auto object = callee.is("attribute") ? callee.node->textOf("object") : "";
    const bool isMethod = object == "self" || object == "cls";
    const Expr helper = isMethod ? methodIn(m_lineage, callee.node->textOf("attribute"))
                                 : resolve(callee).definition();
    if (!helper.is("function_definition") || !maySkip(helper))
        return;

    auto arguments = readCall(call.expr).arguments;
    const auto parameters = python::parameterNames(*helper.node);
    if (isMethod && !parameters.empty() && (parameters[0] == "self" || parameters[0] == "cls"))
        arguments.positional.insert(arguments.positional.begin(), Expr{});
    ++m_helperDepth;
    SkipSites found = sitesIn(helper, enter(helper, arguments), stage);
    --m_helperDepth;
    for (SkipSite& site : found) {
        site.gate.condition = call.condition && site.gate.condition;
        if (!site.gate.condition.isNever())
            sites.push_back(std::move(site));
    }
}

bool SkipCallFinder::mayFindSitesIn(const Expr& function)
{
    const python::Node& body = function.node->children.back();
    // Names that the body imports, or that a function around it binds, need its scope.
    if (!body.deferred || contains(body.text, "import "))
        return true;
    for (auto scope = function.scope; scope; scope = scope->parent) {
        if (scope->isFunction)
            return true;
    }
    return std::ranges::any_of(calledOrAssignedNames(body.text), [&](std::string_view name) {
        const auto [known, isNew] = m_nameMaySkip.try_emplace({&function.module(), name});
        if (isNew)
            known->second = namesHelperThatMaySkip(name, function);
        return known->second;
    });
}

bool SkipCallFinder::namesHelperThatMaySkip(std::string_view dottedName, const Expr& function)
{
    Expr helper;
    if (const auto object = beforeLast(dottedName, '.'); object == "self" || object == "cls") {
        helper = methodIn(m_lineage, afterLast(dottedName, '.'));
    } else {
        const python::Module& module = function.module();
        const auto& snippet = module.project->snippet(std::string(dottedName)).syntax;
        if (snippet.partial || snippet.root.children[0].children.empty())
            return false;
        const auto scope = std::make_shared<python::Scope>(
            python::Scope{.module = &module, .parent = scopeOf(module), .isFunction = true});
        helper = resolve(Expr{&snippet.root.children[0].children[0], scope}).definition();
    }
    return helper.is("function_definition") ? maySkip(helper)
                                            : helper && mayHoldSkipCall(*helper.node);
}

bool SkipCallFinder::maySkip(const Expr& helper)
{
    if (mayHoldSkipCall(*helper.node))
        return true;
    const auto [known, isNew] = m_maySkip.try_emplace(helper.node, false);
    if (isNew) {
        ++m_helperDepth;
        known->second = !sitesIn(helper, enterUnbound(helper), Stage::Body).empty();
        --m_helperDepth;
    }
    return known->second;
}

} // namespace crosshatch
