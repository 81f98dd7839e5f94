#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/patch/lines.h"
#include "models/patch/python/brackets.h"
#include "models/patch/python/python_text.h"
#include "models/patch/styles/test_places.h"

#include <algorithm>

// The inductor and MPS tables, which both map an operator to dtypes.
namespace crosshatch {
namespace {

using TableChoice = const SkipList* (*)(const Target& target, const StyleContext& context);

/// The file's alias, as in `f16 = torch.float16`, else the full name.
std::string dtypeSpelling(const python::Node& root, const std::string& dtype)
{
    for (const python::Node& statement : root.children) {
        const python::Node& code = statement.children.empty() ? statement : statement.children[0];
        const auto value = code.textOf("right");
        if (code.type == "assignment" && value.starts_with("torch.")
            && canonicalDtype(value.substr(6)) == dtype && code.textOf("left").size() <= 4)
            return std::string(code.textOf("left"));
    }
    return "torch." + dtype;
}

/// The last entry for the operator, since a second key replaces the first.
const ListEntry* entryFor(const SkipList& list, const Operator& op)
{
    const auto found =
        std::find_if(list.entries.rbegin(), list.entries.rend(), [&](const ListEntry& entry) {
            return list.style() == ListStyle::MpsDict
                       ? entry.name == op.name + op.variant
                       : entry.name == op.name && entry.qualifier == op.variant;
        });
    return found == list.entries.rend() ? nullptr : &*found;
}

bool holdsEffect(const SkipList& list, const Target& target)
{
    return list.collection
           && containsCaseBlind(list.variable, "skip") == (target.effect == Effect::Skip);
}

const SkipList* inductorTableFor(const Target& target, const StyleContext& context)
{
    auto lists = listsOfStyle(ListStyle::InductorDict, context);
    std::erase_if(lists, [&](const SkipList* list) {
        return !holdsEffect(*list, target) || list->key != target.device
               || contains(list->variable, "gradient")
               || list->path != target.test->function->location.file->path;
    });
    return target.attempt < lists.size() ? lists[target.attempt] : nullptr;
}

const SkipList* mpsTableFor(const Target& target, const StyleContext& context)
{
    if (target.device != "mps")
        return nullptr;
    auto lists = listsOfStyle(ListStyle::MpsDict, context);
    std::erase_if(lists, [&](const SkipList* list) {
        return !holdsEffect(*list, target)
               || std::ranges::count(target.test->function->operatorModifiers, list->function) == 0
               || contains(list->variable, "MACOS") || contains(list->variable, "SPARSE");
    });
    // The other names state a cause, which we do not know.
    const Operator op = *operatorOf(target);
    std::ranges::stable_sort(lists, {}, [&](const SkipList* list) {
        const auto& name = list->variable;
        return std::tuple(!entryFor(*list, op),
                          !name.starts_with("XFAILLIST") && !name.starts_with("SKIPLIST"),
                          !name.starts_with("UNDEFINED"));
    });
    return target.attempt < lists.size() ? lists[target.attempt] : nullptr;
}

/// False if the operator has an entry that cannot be extended.
bool addToTable(const SkipList& list, Silencing& silencing, SyntaxTrees& syntax)
{
    const Target& first = *silencing.targets.front();
    const Operator op = *operatorOf(first);
    const Location& table = *list.collection;
    auto dtypes = dtypesOf(silencing.targets);
    for (std::string& dtype : dtypes)
        dtype = dtypeSpelling(syntax.rootOf(table.file), dtype);
    auto& additions = silencing.draft.additions;
    if (const ListEntry* entry = entryFor(list, op)) {
        if (dtypes.empty() || !entry->value || !hasBrackets(syntax.nodeAt(*entry->value)))
            return false;
        for (const std::string& dtype : dtypes)
            additions.push_back({*entry->value, dtype});
        return true;
    }

    const PythonText python(*table.file, table.text());
    if (list.style() == ListStyle::InductorDict) {
        const auto key = op.variant.empty()
                             ? python.string(op.name)
                             : tupleText({python.string(op.name), python.string(op.variant)});
        additions.push_back(
            {table, key + ": {" + joined(dtypes, ", ") + "}", python.comment(first.reason), true});
        return !dtypes.empty();
    }
    const auto value = dtypes.empty() ? ": None" : ": [" + joined(dtypes, ", ") + "]";
    additions.push_back(
        {table,
         python.string(op.name + op.variant)
             + (syntax.nodeAt(table).type == "dictionary" ? value : ""),
         python.commentLines(first.reason, indentAt(table.file->text, table.begin).size() + 4)});
    return true;
}

std::vector<Silencing> writeTableEntries(const Targets& targets, const StyleContext& context,
                                         TableChoice tableFor)
{
    Silencings entries;
    for (const Target* target : targets) {
        const auto op = operatorOf(*target);
        if (const SkipList* list = op ? tableFor(*target, context) : nullptr)
            entries.add(*target, joined(std::array{list->path, list->function, list->variable,
                                                   list->key, op->formatted()},
                                        " "));
    }
    auto all = entries.take();
    std::erase_if(all, [&](Silencing& silencing) {
        const SkipList& list = *tableFor(*silencing.targets.front(), context);
        const Operator op = *operatorOf(*silencing.targets.front());
        silencing.draft.clues.insert(op.formatted());
        silencing.draft.description =
            describeSilencing(labelOf(op) + " in " + list.variable, silencing.targets);
        return !addToTable(list, silencing, context.syntax);
    });
    return all;
}

std::vector<Silencing> writeInductorEntries(const Targets& targets, const StyleContext& context)
{
    return writeTableEntries(targets, context, inductorTableFor);
}

std::vector<Silencing> writeMpsEntries(const Targets& targets, const StyleContext& context)
{
    return writeTableEntries(targets, context, mpsTableFor);
}

} // namespace

/// A key of `inductor_skips` or its like.
extern const Style inductorStyle{"inductor", writeInductorEntries};

/// A key of an `XFAILLIST` or a `SKIPLIST` of the MPS tests.
extern const Style mpsStyle{.name = "mps", .write = writeMpsEntries, .isCoarse = true};

} // namespace crosshatch
