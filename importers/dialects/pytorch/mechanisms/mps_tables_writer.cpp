#include "importers/dialects/pytorch/writing/dtype_tables.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/python/python_text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool isMpsEntryFor(const ListEntry& entry, const Operator& op)
{
    return entry.name == op.name + op.variant;
}

const SkipList* mpsTableFor(const Target& target, const StyleContext& context)
{
    if (target.device != "mps")
        return nullptr;
    auto lists = listsNamed("mps-table", context);
    std::erase_if(lists, [&](const SkipList* list) {
        return !holdsEffect(*list, target)
               || std::ranges::count(target.test->function->operatorModifiers, list->function) == 0
               || contains(list->variable, "MACOS") || contains(list->variable, "SPARSE");
    });
    // The other names state a cause, which we do not know.
    const Operator op = *operatorOf(target);
    std::ranges::stable_sort(lists, {}, [&](const SkipList* list) {
        const auto& name = list->variable;
        const auto isOwn = [&](const ListEntry& entry) { return isMpsEntryFor(entry, op); };
        return std::tuple(std::ranges::none_of(list->entries, isOwn),
                          !name.starts_with("XFAILLIST") && !name.starts_with("SKIPLIST"),
                          !name.starts_with("UNDEFINED"));
    });
    return target.attempt < lists.size() ? lists[target.attempt] : nullptr;
}

std::optional<NewItem> newMpsEntry(const UnlistedOperator& unlisted)
{
    const auto& [table, isDict, op, dtypes, reason] = unlisted;
    const PythonText python(*table.file, table.text());
    const auto value = dtypes.empty() ? ": None" : ": [" + joined(dtypes, ", ") + "]";
    return NewItem{table, python.string(op.name + op.variant) + (isDict ? value : ""),
                   python.commentLines(reason, indentAt(table.file->text, table.begin).size() + 4)};
}

std::vector<Silencing> writeMpsEntries(const Targets& targets, const StyleContext& context)
{
    return writeTableEntries(targets, context, {mpsTableFor, isMpsEntryFor, newMpsEntry});
}

/// `None` stands for all dtypes.
std::vector<Draft> listKeptDtypes(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    const python::Node* value = syntax.nodeAt(place).child("value");
    const auto dtypes = dtypesOf(targetsOn(freeing.kept, std::nullopt));
    if (!value || value->type != "none" || dtypes.empty() || freeing.keepsGuesses())
        return {};
    return {{.edits = {replacement(locate(*value, place.file),
                                   "[torch." + joined(dtypes, ", torch.") + "]")}}};
}

} // namespace

/// A key of an `XFAILLIST` or a `SKIPLIST` of the MPS tests.
extern const Style mpsStyle{.name = "mps", .write = writeMpsEntries};

extern const Narrowing mpsNarrowing{listKeptDtypes};

} // namespace crosshatch
