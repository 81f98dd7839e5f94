#include "importers/dialects/pytorch/reading/operator_tables.h"

#include "importers/dialects/pytorch/reading/op_decorators.h"
#include "importers/python/values/conditions.h"
#include "models/domain/text.h"

namespace crosshatch {

ListEntry operatorEntry(SiteKind kind, const KeyedValue& keyed, Gate gate)
{
    gate.condition =
        std::move(gate.condition) && keyed.condition && onDeviceAndDtypes({}, keyed.value);
    ListEntry entry{{kind, keyed.location, std::move(gate)}};
    if (const auto parts = itemsOf(keyed.key); !parts.empty()) {
        entry.name = parts[0].text;
        entry.qualifier = parts.size() > 1 ? parts[1].text : "";
    }
    if (keyed.value)
        entry.value = keyed.value.location();
    entry.items = itemsOf(keyed.value);
    return entry;
}

Gate skipOrXfail(bool skips, const std::string& device, ReasonPattern reason)
{
    return {skips ? Effect::Skip : Effect::XFail, Stage::FunctionMark,
            device.empty() ? undecided() : Condition::is(fact::device, {device}),
            skips ? std::move(reason) : ReasonPattern()};
}

bool seesTable(const SkipList& list, const ListedTest& test)
{
    if (!test.generated)
        return false;
    const SourceFile& file = *test.generated->function->module->file;
    return file.path == list.path
           || (contains(file.text, beforeLast(afterLast(list.path, '/'), '.'))
               && (contains(file.text, list.variable)
                   || contains(file.text, "test_skips_or_fails")));
}

} // namespace crosshatch
