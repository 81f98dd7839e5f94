#include "importers/dialects/pytorch/writing/dtype_tables.h"

#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"
#include "models/patch/python/brackets.h"
#include "models/patch/test_places.h"

#include <algorithm>

namespace crosshatch {
namespace {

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

/// A second key replaces the first.
const ListEntry* lastEntryFor(const SkipList& list, const Operator& op, const DtypeTableKind& kind)
{
    const auto found = std::find_if(list.entries.rbegin(), list.entries.rend(),
                                    [&](const ListEntry& entry) { return kind.isFor(entry, op); });
    return found == list.entries.rend() ? nullptr : &*found;
}

/// False if the table cannot hold it, or the operator has an entry that cannot be extended.
bool addToTable(const SkipList& list, const DtypeTableKind& kind, Silencing& silencing,
                SyntaxTrees& syntax)
{
    const Target& first = *silencing.targets.front();
    const Operator op = *operatorOf(first);
    const Location& table = *list.collection;
    auto dtypes = dtypesOf(silencing.targets);
    for (std::string& dtype : dtypes)
        dtype = dtypeSpelling(syntax.rootOf(table.file), dtype);
    auto& additions = silencing.draft.additions;
    if (const ListEntry* entry = lastEntryFor(list, op, kind)) {
        if (dtypes.empty() || !entry->value || !hasBrackets(syntax.nodeAt(*entry->value)))
            return false;
        for (const std::string& dtype : dtypes)
            additions.push_back({*entry->value, dtype});
        return true;
    }
    auto item =
        kind.newEntry({table, syntax.nodeAt(table).type == "dictionary", op, dtypes, first.reason});
    if (item)
        additions.push_back(std::move(*item));
    return item.has_value();
}

} // namespace

bool holdsEffect(const SkipList& list, const Target& target)
{
    return list.collection
           && containsCaseBlind(list.variable, "skip") == (target.effect == Effect::Skip);
}

std::vector<Silencing> writeTableEntries(const Targets& targets, const StyleContext& context,
                                         const DtypeTableKind& kind)
{
    Silencings entries;
    for (const Target* target : targets) {
        const auto op = operatorOf(*target);
        if (const SkipList* list = op ? kind.tableFor(*target, context) : nullptr)
            entries.add(*target,
                        {list->path, list->function, list->variable, list->key, op->formatted()});
    }
    auto all = entries.take();
    std::erase_if(all, [&](Silencing& silencing) {
        const SkipList& list = *kind.tableFor(*silencing.targets.front(), context);
        const Operator op = *operatorOf(*silencing.targets.front());
        silencing.draft.clues.insert(op.formatted());
        silencing.draft.description =
            describeSilencing(labelOf(op) + " in " + list.variable, silencing.targets);
        return !addToTable(list, kind, silencing, context.syntax);
    });
    return all;
}

} // namespace crosshatch
