#include "importers/dialects/pytorch/reading/op_database.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/outline.h"
#include "importers/dialects/pytorch/reading/dtype_lists.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "importers/python/walk.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;
using OperatorTablePtr = std::shared_ptr<const OperatorTable>;

/// Most tests of a suite run over the same database, which is large.
struct OpDatabases {
    std::map<std::pair<const python::Node*, std::size_t>, OperatorTablePtr> tables;
    std::map<std::vector<OperatorTablePtr>, OperatorTablePtr> unions;
    /// Filtered lists share their OpInfos.
    std::map<const python::Node*, OperatorSites> literalInfos;
};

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

/// `db` for `[op for op in db if ...]` and `db[start:end]`, else an empty Expr.
Expr filteredList(const Expr& list)
{
    if (list.is("subscript") && list.child("subscript").is("slice"))
        return list.child("value");
    if (!(list.is("list_comprehension") || list.is("generator_expression"))
        || list.node->children.size() < 2)
        return {};
    const python::Node& clause = list.node->children[1];
    return list.node->textOf("body") == clause.textOf("left") ? list.at(clause).child("right")
                                                              : Expr{};
}

void addOperator(OperatorTable& table, const Expr& item, OpDatabases& databases)
{
    const python::Descent descent(item.module());
    const Expr made = resolve(item).expr;
    if (descent.refused() || !made.is("call"))
        return;
    // In a comprehension or a function, one call makes many operators.
    const bool isLiteral = !made.scope->parent;
    if (const auto known = databases.literalInfos.find(made.node);
        isLiteral && known != databases.literalInfos.end()) {
        table.try_emplace(known->second.op.formatted(), known->second);
        return;
    }
    const auto call = readCall(made);
    if (!isInfoClass(call.calleeName())) {
        for (const Element& result : resultsOf(call))
            addOperator(table, result.expr, databases);
        return;
    }
    const auto op = operatorOf(call);
    if (!op || table.contains(op->formatted()))
        return;
    OperatorSites info{*op, {}, omissionsOfInfo(call), made.location()};
    info.module = outlineOf(made.module());
    for (const char* list : {"decorators", "skips"}) {
        for (const Element& decorator : elementsOf(call.arguments.get(list)).items)
            append(info.sites, sitesOfOpDecorator(decorator));
    }
    putOutermostFirst(info.sites);
    if (isLiteral)
        databases.literalInfos.emplace(made.node, info);
    table.emplace(op->formatted(), std::move(info));
}

OperatorTablePtr tableOf(const Expr& collection, OpDatabases& databases)
{
    auto table = std::make_shared<OperatorTable>();
    const Elements elements = elementsOf(collection);
    for (const Element& item : elements.items)
        addOperator(*table, item.expr, databases);
    if (elements.isComplete() || table->empty())
        return table;
    // What was added in ways that we do not follow is most likely defined in the same file.
    walk(rootOf(resolve(collection).expr.module()), [&](const python::Spot& spot) {
        if (spot.expr.is("call") && isInfoClass(python::lastName(spot.expr.node)))
            addOperator(*table, spot.expr, databases);
    });
    return table;
}

void gatherTables(const Expr& operators, OpDatabases& databases,
                  std::vector<OperatorTablePtr>& tables, std::vector<std::string>& modifiers)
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
            return gatherTables(whole, databases, tables, modifiers);
        if (meant.is("binary_operator")) {
            gatherTables(meant.child("left"), databases, tables, modifiers);
            return gatherTables(meant.child("right"), databases, tables, modifiers);
        }
        if (meant.is("call")) {
            const auto call = readCall(meant);
            const auto before = tables.size();
            if (!isInfoClass(call.calleeName())) {
                for (const Expr& argument : call.arguments.positional)
                    gatherTables(argument, databases, tables, modifiers);
            }
            modifiers.emplace_back(call.calleeName());
            if (tables.size() > before)
                return;
        }
    }
    auto& known = databases.tables[{meant.node, value.additions.size()}];
    if (!known)
        known = tableOf(operators, databases);
    if (!known->empty())
        tables.push_back(known);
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

void readOperators(const Expr& operators, TestReading& test)
{
    auto& databases = test.caches.of<OpDatabases>();
    std::vector<OperatorTablePtr> tables;
    test.function.operatorModifiers.clear();
    gatherTables(operators, databases, tables, test.function.operatorModifiers);
    if (tables.size() <= 1) {
        test.function.operators = tables.empty() ? nullptr : tables.front();
        return;
    }
    auto& known = databases.unions[tables];
    if (!known) {
        auto all = std::make_shared<OperatorTable>();
        for (const auto& table : tables)
            all->insert(table->begin(), table->end());
        known = std::move(all);
    }
    test.function.operators = known;
}

} // namespace crosshatch
