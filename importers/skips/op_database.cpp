#include "importers/skips/op_database.h"

#include "importers/skips/conditions.h"
#include "importers/skips/decorators.h"
#include "importers/skips/elements.h"
#include "importers/skips/op_sets.h"

namespace crosshatch {
namespace {

using python::Expr;

/// `db` for `[op for op in db if ...]`, however often it was filtered.
Expr unfiltered(Expr operators)
{
    for (int step = 0; step < 16; ++step) {
        const python::Value value = resolve(operators);
        const Expr& list = value.expr;
        if (!list.is("list_comprehension") || list.node->children.size() < 2
            || !value.additions.empty())
            break;
        const python::Node& clause = list.node->children[1];
        if (list.node->textOf("body") != clause.textOf("left"))
            break;
        operators = list.at(clause).child("right");
    }
    return operators;
}

Condition matching(const char* factName, const Expr& argument)
{
    return isOmitted(argument) ? Condition() : factAmong(factName, argument);
}

void addDecorator(SkipSites& sites, const Element& item, const Location& location)
{
    const python::Descent descent(item.expr.module());
    const Expr made = resolve(item.expr).expr;
    const auto call = made.is("call") ? readCall(made) : python::Call{};
    if (descent.refused())
        return;
    if (call.calleeName() != "DecorateInfo") {
        const auto results = resultsOf(call);
        for (const Element& result : results)
            addDecorator(sites, {result.expr, item.condition && result.condition}, location);
        if (results.empty())
            addSites(sites, "op-decorator", location, gatesOf(item.expr), item.condition);
        return;
    }
    const auto& given = call.arguments;
    const Expr activeIf = given.get("active_if");
    addSites(sites, "DecorateInfo", location, gatesOfAny(given.get(0, "decorators")),
             item.condition && matching(fact::templateClass, given.get(1, "cls_name"))
                 && matching(fact::function, given.get(2, "test_name"))
                 && onDeviceAndDtypes(given.get("device_type"), given.get("dtypes"))
                 && (activeIf ? conditionOf(activeIf) : Condition())
                 && (given.incomplete ? undecided() : Condition()));
}

std::optional<Operator> operatorOf(const python::Call& call)
{
    const auto& given = call.arguments;
    const Expr variant =
        given.get(call.calleeName().ends_with("PythonRefInfo") ? "torch_opinfo_variant_name"
                                                               : "variant_test_name");
    const auto name = constantOf(given.get(0, "name"));
    const auto variantName = variant ? constantOf(variant) : "";
    if (!name || !variantName)
        return std::nullopt;
    return Operator{(call.calleeName() == "ForeachFuncInfo" ? "_foreach_" : "") + *name,
                    *variantName};
}

void addOperator(OperatorTable& table, const Expr& item)
{
    const python::Descent descent(item.module());
    const Expr made = resolve(item).expr;
    if (descent.refused() || !made.is("call"))
        return;
    const auto call = readCall(made);
    if (!call.calleeName().ends_with("Info")) {
        for (const Element& result : resultsOf(call))
            addOperator(table, result.expr);
        return;
    }
    const auto op = operatorOf(call);
    if (!op || table.contains(op->formatted()))
        return;
    SkipSites sites;
    for (const char* list : {"decorators", "skips"}) {
        for (const Element& decorator : elementsOf(call.arguments.get(list)).items)
            addDecorator(sites, decorator, decorator.expr.location());
    }
    putOutermostFirst(sites);
    table.emplace(op->formatted(), OperatorSites{*op, std::move(sites)});
}

} // namespace

std::shared_ptr<const OperatorTable> OpDatabases::read(const Expr& operators)
{
    const Expr source = unfiltered(operators);
    const python::Value value = resolve(source);
    if (!value.expr)
        return nullptr;
    auto& known = m_tables[{value.expr.node, value.additions.size()}];
    if (!known) {
        auto table = std::make_shared<OperatorTable>();
        for (const Element& item : elementsOf(source).items)
            addOperator(*table, item.expr);
        known = std::move(table);
    }
    return known;
}

} // namespace crosshatch
