#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/outline.h"
#include "importers/dialects/pytorch/reading/op_database.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/computed.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/elements.h"
#include "models/domain/text.h"

// Collections of `xfail()`, `skip()` and `decorate()` for `skipOps`: PyTorch's, or a project's
// copy.
namespace crosshatch {
namespace {

using python::Expr;
using python::Spot;

constexpr SiteKind opEntryKind("op-entry", {SiteTrait::ForOperator, SiteTrait::InOperatorSet,
                                            SiteTrait::TakesDevices});

struct OpSetReading {
    OperatorTable entries;
    /// The literals that the entries come from.
    std::vector<python::Expr> literals;
    /// The older form names the test that it is for, which need not be the one that it is on.
    std::string testName;
};

bool isOpSetName(std::string_view dottedName)
{
    const auto name = torchName(dottedName);
    return name == "skipOps" || name == "skip" || name == "xfail";
}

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

void addOpEntry(OperatorTable& table, const Element& item, const Location& location)
{
    const python::Descent descent(item.expr.module());
    const Expr made = resolve(item.expr).expr;
    if (descent.refused() || !made.is("call"))
        return;
    const auto call = readCall(made);
    if (!buildsEntry(call)) {
        for (const Element& result : resultsOf(call))
            addOpEntry(table, {result.expr, item.condition && result.condition}, location);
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
    addSites(entries.sites, opEntryKind, location, std::move(gates),
             item.condition && (arguments.incomplete ? undecided() : Condition())
                 && onDeviceAndDtypes(arguments.get("device_type"), arguments.get("dtypes")));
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
        addOpEntry(reading.entries, {item.expr, item.condition && inClass}, placeOfItem(item.expr));
    // A set has no order, and keeps the first of two equal entries.
    if (std::ranges::none_of(reading.literals, [](const Expr& one) { return one.is("set"); })) {
        for (auto& [name, entries] : reading.entries)
            putOutermostFirst(entries.sites);
    }
    return reading;
}

void addOpEntries(TestFunction& function, OperatorTable&& table)
{
    for (auto& [name, entries] : table) {
        auto& known = function.opEntries.try_emplace(name, OperatorSites{entries.op}).first->second;
        append(known.sites, std::move(entries.sites));
    }
}

bool readSkipOps(const DecoratorUse& decorator, TestReading& test)
{
    const auto& call =
        decorator.written.calleeName() == "skipOps" ? decorator.written : decorator.call;
    if (call.calleeName() != "skipOps")
        return false;
    OpSetReading reading = readOpSet(call);
    if (!reading.testName.empty() && reading.testName != test.function.name) {
        test.amendments.emplace(
            reading.testName, [entries = std::move(reading.entries)](TestFunction& named) mutable {
                addOpEntries(named, std::move(entries));
            });
        return true;
    }
    addOpEntries(test.function, std::move(reading.entries));
    for (const Expr& literal : reading.literals) {
        OpSet set{outlineOf(literal.module()), literal.location()};
        if (!literal.node->children.empty())
            set.lastEntry = literal.at(literal.node->children.back()).location();
        test.function.opSets.push_back(std::move(set));
    }
    return true;
}

/// Following every call in every list would read much that has nothing to do with skips.
bool mayMakeEntry(const Expr& call)
{
    const Expr list = call.child("arguments");
    if (!list || list.node->children.empty() || call.node->text.starts_with("torch.")
        || call.node->lastLine - call.node->line > 40)
        return false;
    const auto read = readCall(call);
    const Expr definition = read.callee.definition();
    const auto name = read.calleeName();
    return name == "xfail" || name == "skip" || name == "decorate"
           || (definition && python::isFunction(*definition.node)
               && mayHoldSkipCall(*definition.node));
}

void declareOpEntry(const Spot& holder, const Expr& item, Ledger& ledger)
{
    if (!item.is("call") || !mayMakeEntry(item))
        return;
    OperatorTable table;
    addOpEntry(table, {item}, placeOfItem(item));
    for (auto& [name, entries] : table) {
        declareMalformed(ledger, item, faultOfNarrowing(readCall(item)));
        declareSites(ledger, std::move(entries.sites), dotted(entries.op.name, entries.op.variant),
                     groupAt(&holder));
    }
}

/// `fails | on_xpu("add", "mul")`, or `map(xfail, names)`.
void declareEntriesOfHelper(const Spot& spot, Ledger& ledger)
{
    const Expr& call = spot.expr;
    const auto name = call.node->textOf("function");
    if (contains(name, ".") || name.ends_with("Info") || spot.parent->expr.is("decorator")
        || python::isCollection(*spot.parent->expr.node) || spot.within("function_definition")
        || !(name == "map" || mayMakeEntry(call)))
        return;
    OperatorTable table;
    for (const Element& item : elementsOf(call).items) {
        if (isComputed(item.expr))
            addOpEntry(table, item, placeOfItem(item.expr));
    }
    for (auto& [formatted, entries] : std::map(table.begin(), table.end()))
        declareSites(ledger, std::move(entries.sites), dotted(entries.op.name, entries.op.variant));
}

void declareOpEntries(const Spot& spot, Ledger& ledger)
{
    const Expr& expr = spot.expr;
    if (expr.is("call")) {
        if (const auto name = python::lastName(expr.node); name == "add" || name == "append")
            declareOpEntry(spot, readCall(expr).arguments.get(0, ""), ledger);
        else
            declareEntriesOfHelper(spot, ledger);
    } else if (python::isCollection(*expr.node) && !isListOfInfo(spot)) {
        for (const python::Node& item : expr.node->children)
            declareOpEntry(spot, expr.at(item), ledger);
    }
}

} // namespace

extern const Mechanism opSetMechanism{.knows = isOpSetName,
                                      .readDecorator = readSkipOps,
                                      .mayDeclare = mentionsSkip,
                                      .declare = declareOpEntries};

} // namespace crosshatch
