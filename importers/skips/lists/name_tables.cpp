#include "importers/skips/lists/name_tables.h"

#include "importers/skips/values/conditions.h"
#include "models/domain/backend.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;

/// Whether two strings that Python joins into one look like two names.
bool lostItsComma(const python::Node& item)
{
    if (item.type != "concatenated_string")
        return false;
    const auto first = python::plainString(item.children.front());
    const auto last = python::plainString(item.children.back());
    return first && last && !first->ends_with('_') && !last->starts_with('_')
           && (last->starts_with("test")
               || item.children.front().line != item.children.back().line);
}

/// A list of names under one key.
SkipList namesUnder(ListStyle style, const TableWrite& write, const KeyedValue& keyed,
                    const SkipSite& pattern, SkipLists& found)
{
    SkipList list = listFor(style, write, keyed.value);
    list.key = constantOf(keyed.key).value_or("");
    list.keyed = keyed.location;
    list.table = keyed.table;
    auto items = elementsOf(keyed.value).items;
    if (const Expr bare = resolve(keyed.value).expr; bare && python::isString(*bare.node)) {
        found.faults.push_back({SiteFault::Kind::Malformed, bare.location(),
                                "a string stands in place of a collection, and is taken letter by "
                                "letter; a tuple of one needs its comma"});
        items = {{bare}};
    }
    for (const Element& item : items) {
        ListEntry entry{pattern, constantOf(item.expr).value_or("")};
        if (entry.name.empty())
            continue;
        entry.site.location = item.expr.location();
        entry.site.gate.condition = pattern.gate.condition && keyed.condition && item.condition;
        if (lostItsComma(*item.expr.node))
            found.faults.push_back(
                {SiteFault::Kind::Malformed, entry.site.location,
                 "a comma is lost, so two entries are read as one: " + entry.name});
        else if (style == ListStyle::DeselectList
                 && entry.name.find_first_of(" (),") != std::string::npos)
            found.faults.push_back({SiteFault::Kind::Malformed, entry.site.location,
                                    "spaces, commas and parentheses break pytest's -k expression"});
        list.entries.push_back(std::move(entry));
    }
    return list;
}

std::string faultOfFileKey(std::string_view key)
{
    if (std::ranges::any_of(key, [](char c) { return c >= 0 && c < ' '; }))
        return "has a backslash that Python reads as an escape";
    return key.empty() || key.ends_with(".py") || contains(key, ".py::") ? ""
                                                                         : "does not end in .py";
}

/// Such a table is read where it is written, and not again for each of its names.
bool isTableName(const Expr& name)
{
    const auto variables = resolve(name).variables;
    return !variables.empty() && containsCaseBlind(variables.front(), "skip");
}

/// A list in a vendor's folder is for that vendor's runs, and one of a platform for some of them.
Condition whereListIsUsed(const python::Module& module)
{
    const auto words = split(module.file->path, "/_.");
    const auto own = split(beforeLast(afterLast(module.file->path, '/'), '.'), "_");
    const bool isCommon = std::ranges::all_of(own, [](std::string_view word) {
        return word.starts_with("skip") || word.starts_with("list") || word == "dict"
               || word == "common" || word == "dist" || isKnownBackend(word);
    });
    const auto backend = std::ranges::find_if(words, isKnownBackend);
    return (backend == words.end()
                ? Condition()
                : Condition::is(fact::moduleDevice, {std::string(deviceOf(*backend))}))
           && (isCommon ? Condition() : undecided());
}

} // namespace

void readDeselectTable(const TableWrite& write, SkipLists& found)
{
    if (!containsCaseBlind(write.variable, "skip") || write.spot->within("function_definition")
        || write.spot->within("for_statement") || write.spot->within("call")
        || (write.keys.empty() && write.value.is("identifier") && isTableName(write.value)))
        return;
    const auto values = keyedValuesOf(write);
    const auto files = std::ranges::count_if(values, [](const KeyedValue& one) {
        return contains(constantOf(one.key).value_or(""), ".py");
    });
    if (write.variable != "skip_dict" && 2 * files <= std::ssize(values))
        return;
    const SkipSite pattern{
        "skip-list", {}, {Effect::Omit, Stage::Collection, whereListIsUsed(write.value.module())}};
    for (const KeyedValue& keyed : values) {
        SkipList list = namesUnder(ListStyle::DeselectList, write, keyed, pattern, found);
        if (const auto fault = faultOfFileKey(list.key); !fault.empty())
            found.faults.push_back({SiteFault::Kind::Malformed, keyed.location,
                                    "the key " + std::string(keyed.key.node->text) + " " + fault
                                        + ", so it names no test file and hides none of its "
                                        + counted(list.entries.size(), "name")});
        found.lists.push_back(std::move(list));
    }
}

void readXlaTable(const TableWrite& write, SkipLists& found)
{
    if (!containsCaseBlind(write.variable, "disabled") || write.value.is("identifier"))
        return;
    for (const KeyedValue& keyed : keyedValuesOf(write)) {
        if (!constantOf(keyed.key).value_or("").ends_with("XLA"))
            continue;
        const SkipSite pattern{
            "xla-list",
            {},
            {Effect::Skip, Stage::Collection,
             Condition::is(fact::device, {"xla"})
                 && (write.variable.ends_with("_ONLY") ? undecided() : Condition()),
             ReasonPattern("skipped on XLA")}};
        found.lists.push_back(namesUnder(ListStyle::XlaDict, write, keyed, pattern, found));
    }
}

void readFailureTable(const TableWrite& write, SkipLists& found)
{
    if (!contains(write.value.node->text, "TestFailure(")
        && !(write.variable.starts_with("test_failures") && write.value.is("dictionary")))
        return;
    SkipList list = listFor(ListStyle::CopyTests, write, write.value);
    for (const KeyedValue& keyed : keyedValuesOf(write)) {
        if (auto entry = testFailureEntry(keyed))
            list.entries.push_back(std::move(*entry));
    }
    if (list.collection || !list.entries.empty())
        found.lists.push_back(std::move(list));
}

std::optional<ListEntry> testFailureEntry(const KeyedValue& pair)
{
    const Expr made = resolve(pair.value).expr;
    const auto call = made.is("call") ? readCall(made) : python::Call{};
    const auto name = constantOf(pair.key);
    if (call.calleeName() != "TestFailure" || !name)
        return std::nullopt;
    const Expr suffixes = call.arguments.get(0, "suffixes");
    const Expr flag = call.arguments.get(1, "is_skip");
    const Truth isSkip = flag ? conditionOf(flag).evaluate({}) : Truth::No;
    Gate gate{Effect::XFail};
    if (isSkip != Truth::No)
        gate = {Effect::Skip, Stage::FunctionMark, {}, ReasonPattern("Skipped!")};
    gate.condition = pair.condition && factAmong(fact::copySuffix, suffixes);
    return ListEntry{{"test-failure", pair.location, std::move(gate)},
                     *name,
                     "",
                     pair.value.location(),
                     itemsOf(suffixes)};
}

} // namespace crosshatch
