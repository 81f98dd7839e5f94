#include "importers/skips/mechanisms/op_sets.h"

#include "importers/skips/known_names.h"
#include "importers/skips/mechanisms/decorate_info.h"
#include "importers/skips/mechanisms/decorators.h"
#include "importers/skips/values/conditions.h"
#include "importers/skips/values/elements.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;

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

void addEntry(OperatorTable& table, const Element& item, const Location& location)
{
    const python::Descent descent(item.expr.module());
    const Expr made = resolve(item.expr).expr;
    if (descent.refused() || !made.is("call"))
        return;
    const auto call = readCall(made);
    if (!buildsEntry(call)) {
        for (const Element& result : resultsOf(call))
            addEntry(table, {result.expr, item.condition && result.condition}, location);
        return;
    }

    const auto& arguments = call.arguments;
    const Expr variant = arguments.get(1, "variant_name");
    const auto name = constantOf(arguments.get(0, "op_name"));
    const auto variantName = variant ? constantOf(variant) : "";
    if (!name || !variantName)
        return;
    std::vector<Gate> gates{{Effect::Skip, Stage::FunctionMark, {}, ReasonPattern("Skipped!")}};
    if (call.calleeName() == "xfail")
        gates = {{Effect::XFail}};
    else if (call.calleeName() == "decorate")
        gates = gatesOf(arguments.get("decorator"));

    const Operator op{*name, *variantName};
    OperatorSites& entries = table.try_emplace(op.formatted(), OperatorSites{op}).first->second;
    addSites(entries.sites, "op-entry", location, std::move(gates),
             item.condition && (arguments.incomplete ? undecided() : Condition())
                 && onDeviceAndDtypes(arguments.get("device_type"), arguments.get("dtypes")));
}

} // namespace

void addOpEntry(OperatorTable& table, const Element& item)
{
    addEntry(table, item, placeOfItem(item.expr));
}

bool isSkipOps(const python::Call& decorator)
{
    return decorator.calleeName() == "skipOps";
}

OpSetReading readOpSet(const python::Call& decorator)
{
    // Older forms take the operators, the class and the test first.
    const auto& given = decorator.arguments.positional;
    Expr collection = decorator.arguments.get("to_skip");
    if (!collection && !given.empty())
        collection = given.back();

    Elements elements = elementsOf(collection);
    OpSetReading reading{{}, std::move(elements.literals)};
    const auto named = given.size() - (decorator.arguments.get("to_skip") || given.empty() ? 0 : 1);
    const Expr className =
        named >= 2 ? given[named - 2] : decorator.arguments.get("test_case_name");
    const Expr testName = named >= 2 ? given[named - 1] : decorator.arguments.get("base_test_name");
    reading.testName = isOmitted(testName) ? "" : constantOf(testName).value_or("");
    const Condition inClass =
        isOmitted(className) ? Condition() : factAmong(fact::templateClass, className);
    for (const Element& item : elements.items)
        addOpEntry(reading.entries, {item.expr, item.condition && inClass});
    // A set has no order, and keeps the first of two equal entries.
    if (std::ranges::none_of(reading.literals, [](const Expr& one) { return one.is("set"); })) {
        for (auto& [name, entries] : reading.entries)
            putOutermostFirst(entries.sites);
    }
    return reading;
}

} // namespace crosshatch
