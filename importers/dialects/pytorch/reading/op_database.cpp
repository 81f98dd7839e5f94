#include "importers/dialects/pytorch/reading/op_database.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytorch/reading/dtype_lists.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/elements.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

/// "nn.Linear" for `torch.nn.Linear`, and "Adam" for `torch.optim.Adam`.
std::optional<Operator> classOperator(const python::Call& info, bool isModule)
{
    const python::Value value =
        resolve(info.arguments.get(0, isModule ? "module_cls" : "optim_cls"));
    if (const Expr local = value.definition())
        return Operator{std::string(local.node->textOf("name"))};
    if (value.name.empty())
        return std::nullopt;
    if (!isModule)
        return Operator{std::string(afterLast(value.name, '.'))};
    if (value.name.starts_with("torch.nn.modules."))
        return Operator{"nn." + std::string(afterLast(value.name, '.'))};
    return Operator{value.name.substr(value.name.starts_with("torch.") ? 6 : 0)};
}

/// `db` for `[op for op in db if ...]`, else an empty Expr.
Expr filteredList(const Expr& list)
{
    if (!(list.is("list_comprehension") || list.is("generator_expression"))
        || list.node->children.size() < 2)
        return {};
    const python::Node& clause = list.node->children[1];
    return list.node->textOf("body") == clause.textOf("left") ? list.at(clause).child("right")
                                                              : Expr{};
}

} // namespace

bool isInfoClass(std::string_view name)
{
    return name.ends_with("Info") && name != "DecorateInfo";
}

bool isListOfInfo(const python::Spot& collection)
{
    const auto keyword = collection.keyword();
    if (keyword != "skips" && keyword != "decorators")
        return false;
    const python::Spot* call = collection.within("call");
    return call && isInfoClass(python::lastName(call->expr.node));
}

std::optional<Operator> operatorOf(const python::Call& info)
{
    const auto kind = info.calleeName();
    if (kind == "ModuleInfo" || kind == "OptimizerInfo")
        return classOperator(info, kind == "ModuleInfo");
    const auto& given = info.arguments;
    const Expr variant = given.get(kind.ends_with("PythonRefInfo") ? "torch_opinfo_variant_name"
                                                                   : "variant_test_name");
    const auto name = constantOf(given.get(0, "name"));
    const auto variantName = variant ? constantOf(variant) : "";
    if (!name || !variantName)
        return std::nullopt;
    return Operator{(kind == "ForeachFuncInfo" ? "_foreach_" : "") + *name, *variantName};
}

OperatorSource OpDatabases::read(const Expr& operators)
{
    OperatorSource source;
    std::vector<std::shared_ptr<const OperatorTable>> tables;
    gather(operators, tables, source.modifiers);
    if (tables.size() <= 1) {
        source.table = tables.empty() ? nullptr : tables.front();
        return source;
    }
    auto& known = m_unions[tables];
    if (!known) {
        auto all = std::make_shared<OperatorTable>();
        for (const auto& table : tables)
            all->insert(table->begin(), table->end());
        known = std::move(all);
    }
    source.table = known;
    return source;
}

void OpDatabases::gather(const Expr& operators,
                         std::vector<std::shared_ptr<const OperatorTable>>& tables,
                         std::vector<std::string>& modifiers)
{
    const python::Value value = resolve(operators);
    const Expr& meant = value.expr;
    if (!meant)
        return;
    const python::Descent descent(meant.module());
    if (descent.refused())
        return;
    if (value.additions.empty()) {
        if (const Expr whole = filteredList(meant))
            return gather(whole, tables, modifiers);
        if (meant.is("binary_operator")) {
            gather(meant.child("left"), tables, modifiers);
            return gather(meant.child("right"), tables, modifiers);
        }
        if (meant.is("call")) {
            const auto call = readCall(meant);
            const auto before = tables.size();
            if (!isInfoClass(call.calleeName())) {
                for (const Expr& argument : call.arguments.positional)
                    gather(argument, tables, modifiers);
            }
            modifiers.emplace_back(call.calleeName());
            if (tables.size() > before)
                return;
        }
    }
    auto& known = m_tables[{meant.node, value.additions.size()}];
    if (!known)
        known = tableOf(operators);
    if (!known->empty())
        tables.push_back(known);
}

std::shared_ptr<const OperatorTable> OpDatabases::tableOf(const Expr& collection)
{
    auto table = std::make_shared<OperatorTable>();
    const Elements elements = elementsOf(collection);
    for (const Element& item : elements.items)
        addOperator(*table, item.expr);
    if (elements.isComplete() || table->empty())
        return table;
    // What was added in ways that we do not follow is most likely defined in the same file.
    walk(rootOf(resolve(collection).expr.module()), [&](const python::Spot& spot) {
        if (spot.expr.is("call") && isInfoClass(python::lastName(spot.expr.node)))
            addOperator(*table, spot.expr);
    });
    return table;
}

void OpDatabases::addOperator(OperatorTable& table, const Expr& item)
{
    const python::Descent descent(item.module());
    const Expr made = resolve(item).expr;
    if (descent.refused() || !made.is("call"))
        return;
    // In a comprehension or a function, one call makes many operators.
    const bool isLiteral = !made.scope->parent;
    if (const auto known = m_literalInfos.find(made.node);
        isLiteral && known != m_literalInfos.end()) {
        table.try_emplace(known->second.op.formatted(), known->second);
        return;
    }
    const auto call = readCall(made);
    if (!isInfoClass(call.calleeName())) {
        for (const Element& result : resultsOf(call))
            addOperator(table, result.expr);
        return;
    }
    const auto op = operatorOf(call);
    if (!op || table.contains(op->formatted()))
        return;
    OperatorSites info{*op,
                       {},
                       omissionsOfInfo(call),
                       made.location(),
                       std::nullopt,
                       m_outlines.of(made.module())};
    if (const Expr skips = call.arguments.get("skips"))
        info.skips = skips.location();
    for (const char* list : {"decorators", "skips"}) {
        for (const Element& decorator : elementsOf(call.arguments.get(list)).items)
            append(info.sites, sitesOfOpDecorator(decorator));
    }
    putOutermostFirst(info.sites);
    if (isLiteral)
        m_literalInfos.emplace(made.node, info);
    table.emplace(op->formatted(), std::move(info));
}

} // namespace crosshatch
