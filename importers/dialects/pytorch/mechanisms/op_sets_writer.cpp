#include "importers/dialects/pytorch/writing/entry_joining.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/editing.h"
#include "models/patch/python/brackets.h"
#include "models/patch/python/python_text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The file's own `xfail` or `skip`, else the one from where it has the other.
std::string entryHelper(const OpSet& set, Effect effect, Draft& draft)
{
    const std::string wanted = effect == Effect::XFail ? "xfail" : "skip";
    std::string module = deviceTypeModule;
    for (const auto& [name, meaning] : set.module->names) {
        const auto original = meaning.empty() ? std::string_view(name) : afterLast(meaning, '.');
        if (meaning.starts_with("unittest.") || meaning.starts_with("pytest."))
            continue;
        if (original == wanted)
            return name;
        if ((original == "xfail" || original == "skip") && !meaning.empty())
            module = beforeLast(meaning, '.');
    }
    return nameIn(set.module, module, wanted, draft.imports);
}

/// The set for the target's attempt. One at the test comes first, as a named one may feed others.
const OpSet* setFor(const Target& target, SyntaxTrees& syntax)
{
    std::vector<const OpSet*> sets;
    for (const OpSet& set : target.test->function->opSets) {
        if (set.literal.file->inRepository && takesItems(syntax.nodeAt(set.literal)))
            sets.push_back(&set);
    }
    std::ranges::stable_partition(
        sets, [&owner = target.test->testClass->location](const OpSet* set) {
            return owner && set->literal.file == owner->file && set->literal.begin > owner->begin
                   && set->literal.end < owner->end;
        });
    return target.attempt < sets.size() ? sets[target.attempt] : nullptr;
}

/// The variable or the test that it belongs to.
std::string nameOfSet(const OpSet& set, SyntaxTrees& syntax)
{
    std::string_view name;
    for (const python::Node* node : syntax.pathTo(set.literal)) {
        if (node->type == "decorated_definition")
            name = undecorated(*node).textOf("name");
        else if (node->type.ends_with("assignment"))
            name = node->textOf("left");
    }
    return std::string(name);
}

std::vector<Silencing> writeOpEntries(const Targets& targets, const StyleContext& context)
{
    const auto namesDevice = [&](const Target& target, const OpSet& set) {
        return !context.followsSet || !target.coversOperatorEverywhere
               || contains(set.literal.text(), "device_type");
    };
    Silencings entries;
    for (const Target* target : targets) {
        const auto op = operatorOf(*target);
        // An entry has no place for a flag.
        const bool suits =
            op && target->test->deviceGeneric && (target->flags.empty() || context.isChosen);
        if (const OpSet* set = suits ? setFor(*target, context.syntax) : nullptr)
            entries.add(*target, {"op-set", set->literal.place(), op->formatted(),
                                  namesDevice(*target, *set) ? target->device : std::string_view(),
                                  nameOf(target->effect)});
    }
    auto all = entries.take();
    for (Silencing& silencing : all) {
        auto& [draft, own] = silencing;
        const Target& first = *own.front();
        const OpSet& set = *setFor(first, context.syntax);
        const Operator op = *operatorOf(first);
        draft.clues.insert(op.formatted());
        draft.description =
            describeSilencing(labelOf(op) + " in " + nameOfSet(set, context.syntax), own);
        const OperatorTable& present = first.test->function->opEntries;
        if (const auto same = present.find(op.formatted());
            same != present.end() && first.attempt == 0
            && joinEntry(same->second.sites, silencing, context))
            continue;
        const std::string_view text = set.literal.file->text;
        const PythonText python(*set.literal.file, set.lastEntry ? set.lastEntry->text() : "");
        std::vector<CallArgument> arguments{{python.string(op.name)}};
        if (!op.variant.empty())
            arguments.push_back({python.string(op.variant)});
        if (namesDevice(first, set))
            arguments.push_back({"device_type=" + python.string(first.device)});
        if (const auto dtypes = dtypesOf(own); !dtypes.empty()
                                               && !(context.followsSet && first.coversOperator
                                                    && !contains(set.literal.text(), "dtypes"))) {
            arguments.push_back({"dtypes=" + dtypeTuple(dtypes, set.module, draft)});
        }
        const auto indent = indentAt(text, set.literal.begin).size() + 4;
        draft.additions.push_back({set.literal,
                                   callText(entryHelper(set, first.effect, draft), arguments,
                                            indent + 1, indentStep(text)),
                                   python.commentLines(first.reason, indent)});
    }
    return all;
}

/// `skipOps` cannot do without `to_skip=`, so that stays when its last entry goes.
std::optional<Draft> removeOpEntry(const Freeing& freeing, const NodePath& path)
{
    if (path.size() < 3 || path.end()[-3]->type != "keyword_argument"
        || path.end()[-3]->textOf("name") != "to_skip" || !hasBrackets(*path.end()[-2]))
        return std::nullopt;
    return Draft{.removals = {{freeing.site.location}}};
}

} // namespace

/// `xfail()` or `skip()` in a collection that the test gives to `skipOps`.
extern const Style opSetStyle{.name = "op-set", .write = writeOpEntries, .isForSync = true};

extern const SiteRemover opEntryRemover{removeOpEntry};

} // namespace crosshatch
