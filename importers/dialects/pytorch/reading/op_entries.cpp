#include "importers/dialects/pytorch/reading/op_entries.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/python/comprehensions.h"
#include "importers/python/computed.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>
#include <optional>

namespace crosshatch {

using python::Expr;

namespace {

constexpr SiteKind opEntryKind("op-entry", {SiteTrait::ForOperator, SiteTrait::InOperatorSet,
                                            SiteTrait::TakesDevices});

/// Whether the callee is PyTorch's helper of that name, or a copy: one that builds no other entry.
bool buildsEntry(const python::Call& call)
{
    const auto name = call.calleeName();
    if (name != "xfail" && name != "skip" && name != "decorate")
        return false;
    const Expr definition = call.callee.definition();
    if (!definition)
        return unittestName(call.callee.name).empty() && !call.callee.name.starts_with("pytest.");
    const auto parameters = python::parameterNames(*definition.node);
    return std::ranges::count(parameters, "device_type") > 0;
}

/// The fields of the tuple that `xfail()` and `skip()` return, which a project may write itself.
std::optional<python::Arguments> fieldsOfEntry(const Expr& made)
{
    constexpr std::array<std::string_view, 5> names{"op_name", "variant_name", "device_type",
                                                    "dtypes", "expected_failure"};
    python::Arguments given;
    if (made.is("tuple") && made.node->children.size() == names.size()) {
        for (const python::Node& field : made.node->children)
            given.positional.push_back(made.at(field));
    } else if (const auto maker = made.is("call") ? python::lastName(made.node) : "";
               maker == "SkipSpec") {
        given = readCall(made).arguments;
    } else {
        return std::nullopt;
    }
    python::Arguments fields{.incomplete = given.incomplete};
    for (std::size_t at = 0; at < names.size(); ++at)
        fields.keywords[names[at]] = given.get(at, names[at]);
    return fields;
}

std::vector<Gate> gatesOfEntry(const Condition& expectsFailure)
{
    std::vector<Gate> gates{
        {Effect::XFail, Stage::FunctionMark, expectsFailure},
        {Effect::Skip, Stage::FunctionMark, !expectsFailure, ReasonPattern("Skipped!")}};
    std::erase_if(gates, [](const Gate& gate) { return gate.condition.isNever(); });
    return gates;
}

void addEntryOfFields(OperatorTable& table, const python::Arguments& fields,
                      std::vector<Gate> gates, const Condition& condition, const Location& location)
{
    const Expr variant = fields.get(1, "variant_name");
    const auto name = constantOf(fields.get(0, "op_name"));
    const auto variantName = variant ? constantOf(variant) : "";
    if (!name || !variantName)
        return;
    const Operator op{*name, *variantName};
    OperatorSites& entries = table.try_emplace(op.formatted(), OperatorSites{op}).first->second;
    addSites(entries.sites, opEntryKind, location, std::move(gates),
             condition && (fields.incomplete ? undecided() : Condition())
                 && onDeviceAndDtypes(fields.get("device_type"), fields.get("dtypes")));
}

} // namespace

void addOpEntry(OperatorTable& table, const Element& item, const Location& location)
{
    const python::Descent descent(item.expr.module());
    const Expr made = resolve(item.expr).expr;
    if (descent.refused())
        return;
    if (const auto fields = fieldsOfEntry(made))
        return addEntryOfFields(table, *fields,
                                gatesOfEntry(conditionOf(fields->get("expected_failure"))),
                                item.condition, location);
    for (const Element& branch : branchesOf(made)) {
        if (!branch.condition.isNever())
            addOpEntry(table, {branch.expr, item.condition && branch.condition}, location);
    }
    if (!made.is("call"))
        return;
    const auto call = readCall(made);
    if (!buildsEntry(call)) {
        for (const Element& result : resultsOf(call))
            addOpEntry(table, {result.expr, item.condition && result.condition}, location);
        return;
    }
    const auto name = call.calleeName();
    addEntryOfFields(table, call.arguments,
                     name == "decorate" ? gatesOf(call.arguments.get("decorator"))
                                        : gatesOfEntry(Condition::constant(
                                            name == "xfail" ? Truth::Yes : Truth::No)),
                     item.condition, location);
}

Expr nameGivenToTuple(const Expr& item)
{
    if (!item.is("tuple") || item.node->children.empty()
        || item.node->children[0].type != "identifier" || !item.scope->parent)
        return {};
    const Expr name = resolve(item.at(item.node->children[0])).expr;
    return name && python::isString(*name.node) ? name : Expr{};
}

bool isOfInductorTable(const Expr& item)
{
    const Expr name = nameGivenToTuple(item);
    return name && contains(name.module().file->text, "inductor_skips");
}

Location placeOfEntry(const Expr& item)
{
    const python::Scope& scope = *item.scope;
    if (!isComputed(item) && !scope.isFunction && scope.parameters.size() == 1) {
        const Expr& name = scope.parameters.begin()->second;
        if (name && !isComputed(name)
            && python::isItemOfComprehension(name.location(), item.location()))
            return name.location();
    }
    const Expr name = nameGivenToTuple(item);
    return name ? name.location() : placeOfItem(item);
}

} // namespace crosshatch
