#include "importers/python/lineage.h"

#include "importers/python/calls.h"

namespace crosshatch::python {
namespace {

void addLineage(std::vector<Expr>& lineage, const Expr& definition)
{
    const Descent descent(definition.module());
    if (descent.refused())
        return;
    // A base that several classes share comes after all of them.
    std::erase_if(lineage, [&](const Expr& known) { return known.node == definition.node; });
    lineage.push_back(definition);
    if (const Expr bases = undecorated(definition).child("superclasses")) {
        for (const Node& base : bases.node->children) {
            // `Base[int]` is that class, for a type checker's sake.
            const Node& named = base.type == "subscript" ? *base.child("value") : base;
            if (const auto value = resolve(bases.at(named));
                value.definition().is("class_definition"))
                addLineage(lineage, value.expr);
        }
    }
}

} // namespace

Expr undecorated(const Expr& definition)
{
    return definition.at(undecorated(*definition.node));
}

std::vector<Expr> lineageOf(const Expr& classDefinition)
{
    std::vector<Expr> lineage;
    addLineage(lineage, classDefinition);
    return lineage;
}

Expr methodOf(const Expr& classDefinition, std::string_view name)
{
    const Expr method = finalValue(name, classScope(undecorated(classDefinition))).definition();
    return method && isFunction(*method.node) ? method : Expr{};
}

Expr methodIn(const std::vector<Expr>& lineage, std::string_view name)
{
    for (const Expr& owner : lineage) {
        if (Expr method = methodOf(owner, name))
            return method;
    }
    return {};
}

WrappedTest unwrapTest(Value value)
{
    constexpr std::size_t mostWrappers = 8;
    WrappedTest test;
    while (test.wrappers.size() < mostWrappers && value.expr.is("call")) {
        test.wrappers.push_back(value.expr);
        value = resolve(readCall(value.expr).arguments.get(0, ""));
    }
    if (value.definition().is("function_definition"))
        test.definition = value.expr;
    return test;
}

} // namespace crosshatch::python
