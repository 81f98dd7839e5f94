#include "importers/dialects/pytorch/writing/dtype_tables.h"
#include "models/domain/text.h"
#include "models/patch/python/python_text.h"
#include "models/patch/test_places.h"

namespace crosshatch {
namespace {

bool isInductorEntryFor(const ListEntry& entry, const Operator& op)
{
    return entry.name == op.name && entry.qualifier == op.variant;
}

const SkipList* inductorTableFor(const Target& target, const StyleContext& context)
{
    auto lists = listsNamed("inductor-table", context);
    std::erase_if(lists, [&](const SkipList* list) {
        return !holdsEffect(*list, target) || list->key != target.device
               || contains(list->variable, "gradient")
               || list->path != target.test->function->location.file->path;
    });
    return target.attempt < lists.size() ? lists[target.attempt] : nullptr;
}

std::optional<NewItem> newInductorEntry(const UnlistedOperator& unlisted)
{
    const auto& [table, isDict, op, dtypes, reason] = unlisted;
    if (dtypes.empty())
        return std::nullopt;
    const PythonText python(*table.file, table.text());
    const auto key = op.variant.empty()
                         ? python.string(op.name)
                         : tupleText({python.string(op.name), python.string(op.variant)});
    return NewItem{table, key + ": {" + joined(dtypes, ", ") + "}", python.comment(reason), true};
}

std::vector<Silencing> writeInductorEntries(const Targets& targets, const StyleContext& context)
{
    return writeTableEntries(targets, context,
                             {inductorTableFor, isInductorEntryFor, newInductorEntry});
}

} // namespace

/// A key of `inductor_skips` or its like.
extern const Style inductorStyle{"inductor", writeInductorEntries};

} // namespace crosshatch
