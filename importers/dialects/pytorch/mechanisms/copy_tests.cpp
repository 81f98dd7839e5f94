#include "importers/dialects/pytest/reading/generators/class_uses.h"
#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/made_classes.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "models/domain/text.h"
#include "models/suite/copied_tests.h"

// `copy_tests`, with its dict of `TestFailure`s, and `make_test_cls_with_patches`.
namespace crosshatch {
namespace {

using python::Expr;

/// Nothing unless the value of the pair is a `TestFailure`.
std::optional<ListEntry> testFailureEntry(const KeyedValue& pair)
{
    const Expr made = resolve(pair.value).expr;
    auto call = made.is("call") ? readCall(made) : python::Call{};
    if (const Expr helper = call.callee.definition();
        helper.is("function_definition") && contains(helper.node->text, "TestFailure(")) {
        if (const auto results = resultsOf(call); results.size() == 1 && results[0].expr.is("call"))
            call = readCall(results[0].expr);
    }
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

void addTestFailures(std::span<TestFunction> copies, const Expr& failures)
{
    std::multimap<std::string, SkipSite> sites;
    for (const KeyedValue& pair : keyedValuesOf(failures, {})) {
        if (auto entry = testFailureEntry(pair))
            sites.emplace(entry->name, std::move(entry->site));
    }
    const Expr table = resolve(failures).expr;
    for (TestFunction& function : copies) {
        if (table.is("dictionary"))
            function.failureTable = table.location();
        // The key of a parametrized test names one of its cases.
        const bool hasCases = !function.parametrizers.empty();
        for (auto at = sites.lower_bound(function.name);
             at != sites.end() && at->first.starts_with(function.name); ++at) {
            const auto& [key, site] = *at;
            if (!hasCases && key != function.name + function.earlierSuffix)
                continue;
            Condition& condition =
                function.sites.insert(function.sites.begin(), site)->gate.condition;
            if (hasCases)
                condition = condition && Condition::is(fact::copiedName, {key});
        }
    }
}

void readCopyCall(const python::Spot& spot, ClassReading& reading)
{
    const auto given = readCall(spot.expr).arguments;
    // torch-xpu-ops has a namesake that takes the target first, and keeps the names.
    const Expr suffix = given.get(2, "suffix");
    const Expr target = suffix ? given.get(1, "other_cls") : given.get(0, "generic_test_class");
    auto copy =
        namesClass(spot, target, reading.name)
            ? copyBehind(suffix ? given.get(0, "my_cls") : given.get(1, "generic_base_class"))
            : std::nullopt;
    if (!copy)
        return;
    copy->steps.push_back({!suffix ? "" : "_" + constantOf(suffix).value_or("*"),
                           constantOf(given.get(4, "xfail_prop")).value_or("")});
    addTestFailures(reading.addCopy(*copy), given.get(3, "test_failures"));
}

void readCopyCalls(ClassReading& reading)
{
    forEachOuterCall(reading.module, {"copy_tests"}, [&](const python::Spot& spot) {
        if (python::lastName(spot.expr.node) == "copy_tests")
            readCopyCall(spot, reading);
    });
}

/// Both generators are told the attribute that marks an expected failure.
std::optional<Gate> gateOfXfailProperty(std::string_view attribute)
{
    if (!attribute.starts_with("_expected_failure"))
        return std::nullopt;
    return Gate{Effect::XFail, Stage::FunctionMark,
                Condition::is(fact::xfailProperty, {std::string(attribute)})};
}

/// An entry reaches its tests through the call that is given its table, and not by its name.
EntryMatch matchNoTest(const SkipList& /*list*/, const ListEntry& entry)
{
    return {keyOfName(entry.name), [](const ListedTest&) { return false; }};
}

/// An entry names a test of the template, and its items are suffixes.
constexpr ListRules failureTableRules{matchNoTest, "test-failures"};

void readFailureTable(const TableWrite& write, SkipLists& found)
{
    if (!contains(write.value.node->text, "TestFailure(")
        && !(containsCaseBlind(write.variable, "test_failures") && write.value.is("dictionary")))
        return;
    SkipList list = listFor(failureTableRules, write, write.value);
    for (const KeyedValue& keyed : keyedValuesOf(write)) {
        if (auto entry = testFailureEntry(keyed))
            list.entries.push_back(std::move(*entry));
    }
    if (list.collection || !list.entries.empty())
        found.lists.push_back(std::move(list));
}

void readFailureTables(ListFile& file, SkipLists& found)
{
    if (contains(file.pythonText(), "TestFailure"))
        file.forEachWrite([&](const TableWrite& write) { readFailureTable(write, found); });
}

} // namespace

extern const Mechanism copyTestsMechanism{.gateOfFlag = gateOfXfailProperty,
                                          .readClass = readCopyCalls,
                                          .copyNamed = madeClassNamed,
                                          .readList = readFailureTables};

} // namespace crosshatch
