#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytest/reading/outline.h"
#include "importers/dialects/pytorch/reading/op_database.h"
#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/dialects/pytorch/reading/op_entries.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/computed.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

// Collections of `xfail()`, `skip()` and `decorate()` for `skipOps`: PyTorch's, or a project's
// copy.
namespace crosshatch {
namespace {

using python::Expr;
using python::Spot;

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
    for (const Element& item : elements.items) {
        if (!isOfInductorTable(item.expr))
            addOpEntry(reading.entries, {item.expr, item.condition && inClass},
                       placeOfEntry(item.expr));
    }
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
    // A short function may only call another.
    constexpr std::uint32_t longestWrapper = 12;
    return name == "xfail" || name == "skip" || name == "decorate" || name == "SkipSpec"
           || (definition && python::isFunction(*definition.node)
               && (mayHoldSkipCall(*definition.node)
                   || definition.node->lastLine - definition.node->line < longestWrapper));
}

/// Other tables have rows of five too, so a tuple that no `skipOps` is seen to take must look the
/// part.
bool looksLikeEntry(const Expr& tuple)
{
    const auto& fields = tuple.node->children;
    if (!tuple.is("tuple") || fields.size() != 5 || !python::isString(fields[1])
        || (fields[4].type != "true" && fields[4].type != "false"))
        return false;
    const Expr device = tuple.at(fields[2]);
    return (isOmitted(device) || isKnownBackend(constantOf(device).value_or("")))
           && (fields[3].type == "none" || fields[3].type == "identifier"
               || fields[3].type == "call" || contains(fields[3].text, "torch."));
}

bool mayBeEntry(const Spot& holder, const Expr& item)
{
    if (item.is("call"))
        return mayMakeEntry(item);
    const Spot* decorator = holder.within("decorator");
    return item && looksLikeEntry(item) && !holder.within("function_definition")
           && (!decorator || contains(decorator->expr.node->text, "skipOps"));
}

void declareOpEntry(const Spot& holder, const Element& item, Ledger& ledger)
{
    OperatorTable table;
    addOpEntry(table, item, placeOfEntry(item.expr));
    for (auto& [name, entries] : table) {
        if (item.expr.is("call"))
            declareMalformed(ledger, item.expr, faultOfNarrowing(readCall(item.expr)));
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
        if (isComputed(item.expr)
            || (nameGivenToTuple(item.expr) && looksLikeEntry(item.expr)
                && !isOfInductorTable(item.expr)))
            addOpEntry(table, item, placeOfEntry(item.expr));
    }
    for (auto& [formatted, entries] : std::map(table.begin(), table.end()))
        declareSites(ledger, std::move(entries.sites), dotted(entries.op.name, entries.op.variant));
}

void declareOpEntries(const Spot& spot, Ledger& ledger)
{
    const Expr& expr = spot.expr;
    const auto declareIfEntry = [&](const Expr& item) {
        if (mayBeEntry(spot, item))
            declareOpEntry(spot, {item}, ledger);
    };
    if (expr.is("call")) {
        if (const auto name = python::lastName(expr.node); name == "add" || name == "append")
            declareIfEntry(readCall(expr).arguments.get(0, ""));
        else
            declareEntriesOfHelper(spot, ledger);
    } else if (python::isCollection(*expr.node) && !isListOfInfo(spot)) {
        for (const python::Node& item : expr.node->children)
            declareIfEntry(expr.at(item));
    } else if ((expr.is("list_comprehension") || expr.is("set_comprehension")
                || expr.is("generator_expression"))
               && !spot.within("function_definition") && mayBeEntry(spot, expr.child("body"))) {
        for (const Element& item : elementsOf(expr).items)
            declareOpEntry(spot, item, ledger);
    }
}

/// A file of lists need not speak of skips, if it calls helpers of another or writes tuples. Its
/// top-level assignments then hold a call with a string, or the end of such a tuple.
bool mayHoldOpEntries(std::string_view source)
{
    if (mentionsSkip(source))
        return true;
    bool isInCollection = false;
    for (const auto line : split(source, "\n")) {
        if (isAlphanumeric(line.front()) || line.front() == '_' || line.front() == '@')
            isInCollection =
                contains(line, "= [") || contains(line, "= {") || contains(line, "= (");
        const auto has = [&](auto... signs) { return (contains(line, signs) || ...); };
        if (isInCollection && has("(\"", "('", " for ", "True)", "False)"))
            return true;
    }
    return false;
}

} // namespace

extern const Mechanism opSetMechanism{.knows = isOpSetName,
                                      .readDecorator = readSkipOps,
                                      .mayDeclare = mayHoldOpEntries,
                                      .declare = declareOpEntries};

} // namespace crosshatch
