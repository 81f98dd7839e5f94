#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/class_uses.h"
#include "importers/dialects/pytest/reading/lists/list_file.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/values/constants.h"
#include "importers/python/walk.h"
#include "models/domain/text.h"

// `generate_opcheck_tests`, which repeats each test of a class under each check of operators. Its
// JSON file of failures is no list of skips: the tests that it names are reported as passed.
namespace crosshatch {
namespace {

constexpr std::string_view opcheckGenerator = "generate_opcheck_tests";

void addOpcheckCopies(std::vector<TestFunction>& functions)
{
    // Which of these a call asks for need not be read, since only reported names are traced.
    const auto checks = split("test_schema test_autograd_registration test_faketensor "
                              "test_aot_dispatch_static test_aot_dispatch_dynamic",
                              " ");
    for (const TestFunction& original : std::vector(functions)) {
        for (const auto check : checks)
            functions.emplace_back(original).name = std::string(check) + "__" + original.name;
    }
}

void readOpcheckCalls(ClassReading& reading)
{
    bool isGiven = false;
    forEachOuterCall(reading.module, {opcheckGenerator}, [&](const python::Spot& spot) {
        isGiven = isGiven
                  || (python::lastName(spot.expr.node) == opcheckGenerator
                      && namesClass(spot, readCall(spot.expr).arguments.get(0, "testcase"),
                                    reading.name));
    });
    if (isGiven)
        addOpcheckCopies(reading.testClass.functions);
}

EntryMatch matchOpcheckTest(const SkipList& /*list*/, const ListEntry& entry)
{
    return {keyOfName(entry.name), [&entry](const ListedTest& test) {
                return test.name == entry.name && test.className == entry.qualifier;
            }};
}

/// An entry is one decorator. Its name and qualifier are those of the test and its class.
constexpr ListRules opcheckRules{.match = matchOpcheckTest, .identity = nullptr};

void readOpcheckDecorators(ListFile& file, SkipLists& found)
{
    if (!contains(file.pythonText(), opcheckGenerator))
        return;
    file.forEachSpot([&](const python::Spot& spot) {
        if (!spot.expr.is("call") || python::lastName(spot.expr.node) != opcheckGenerator)
            return;
        const auto given = readCall(spot.expr).arguments;
        const std::string className(python::lastName(given.get(0, "testcase").node));
        SkipList list{&opcheckRules, file.path(), file.inRepository()};
        for (const KeyedValue& keyed : keyedValuesOf(given.get(3, "additional_decorators"), {})) {
            for (SkipSite& site : sitesOfList(keyed.value, "opcheck-decorator"))
                list.entries.push_back(
                    {std::move(site), constantOf(keyed.key).value_or(""), className});
        }
        if (!list.entries.empty())
            found.lists.push_back(std::move(list));
    });
}

} // namespace

extern const Mechanism opcheckMechanism{.readClass = readOpcheckCalls,
                                        .readList = readOpcheckDecorators};

} // namespace crosshatch
