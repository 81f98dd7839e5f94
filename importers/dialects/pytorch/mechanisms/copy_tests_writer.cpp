#include "models/domain/text.h"
#include "models/patch/python/brackets.h"
#include "models/patch/python/python_text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"
#include "models/suite/copied_tests.h"

#include <algorithm>

namespace crosshatch {
namespace {

const SkipList* failureTableFor(const Target& target, const StyleContext& context)
{
    if (!target.test || !target.test->function->failureTable || target.attempt > 0
        || target.failedInClassSetUp)
        return nullptr;
    const auto lists = listsNamed("test-failures", context);
    const auto given = std::ranges::find_if(lists, [&](const SkipList* list) {
        return list->collection
               && SiteKey(*list->collection) == SiteKey(*target.test->function->failureTable);
    });
    return given == lists.end() ? nullptr : *given;
}

/// The test's name in the template, with its parameters, which the copy's own has a suffix to.
std::string templateName(const Target& target)
{
    return std::string(target.test->factOr(fact::copiedName));
}

/// False if the test has an entry that cannot take the suffixes.
bool addTestFailure(const SkipList& list, Silencing& silencing, SyntaxTrees& syntax)
{
    const Target& first = *silencing.targets.front();
    const Location& table = *list.collection;
    const PythonText python(*table.file, table.text());
    // One key has one effect.
    std::erase_if(silencing.targets,
                  [&](const Target* target) { return target->effect != first.effect; });
    std::set<std::string> suffixes;
    for (const Target* target : silencing.targets)
        suffixes.insert(python.string(target->test->factOr(fact::copySuffix)));

    const auto name = templateName(first);
    const auto entry = std::find_if(list.entries.rbegin(), list.entries.rend(),
                                    [&](const ListEntry& one) { return one.name == name; });
    if (entry == list.entries.rend()) {
        std::vector<CallArgument> arguments{{tupleText({suffixes.begin(), suffixes.end()})}};
        if (first.effect == Effect::Skip)
            arguments.push_back({"is_skip=True"});
        const auto indent = indentAt(table.file->text, table.begin).size() + 4;
        silencing.draft.additions.push_back(
            {table,
             callText(python.string(name) + ": TestFailure", arguments, indent + 1,
                      indentStep(table.file->text)),
             python.commentLines(first.reason, indent)});
        return true;
    }
    const python::Node* given =
        entry->value ? argumentOf(syntax.nodeAt(*entry->value), 0, "suffixes") : nullptr;
    if (!given || entry->site.gate.effect != first.effect)
        return false;
    if (given->type == "string") {
        const bool isGrouped =
            table.file->text[given->begin - 1] == '(' && table.file->text[given->begin - 2] == '(';
        const auto items = std::string(given->text) + ", " + joined(suffixes, ", ");
        silencing.draft.edits.push_back(
            replacement(locate(*given, table.file), isGrouped ? items : "(" + items + ")"));
        return true;
    }
    for (const std::string& suffix : suffixes)
        silencing.draft.additions.push_back({locate(*given, table.file), suffix});
    return hasBrackets(*given);
}

std::vector<Silencing> writeTestFailures(const Targets& targets, const StyleContext& context)
{
    Silencings entries;
    for (const Target* target : targets) {
        if (const SkipList* list = failureTableFor(*target, context))
            entries.add(*target, "copy-tests " + list->path + " " + list->variable + " "
                                     + templateName(*target));
    }
    auto all = entries.take();
    std::erase_if(all, [&](Silencing& silencing) {
        const Target& first = *silencing.targets.front();
        const SkipList& list = *failureTableFor(first, context);
        const bool isWritten = addTestFailure(list, silencing, context.syntax);
        silencing.draft.description =
            describeSilencing(templateName(first) + " in " + list.variable, silencing.targets);
        return !isWritten;
    });
    return all;
}

} // namespace

/// A `TestFailure` in the table that `copy_tests` is given.
extern const Style copyTestsStyle{"copy-tests", writeTestFailures};

} // namespace crosshatch
