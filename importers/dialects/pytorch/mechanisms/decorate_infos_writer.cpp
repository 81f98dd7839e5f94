#include "importers/dialects/pytest/writing/term_writer.h"
#include "importers/dialects/pytorch/writing/entry_joining.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/python/brackets.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

const OperatorSites* opInfoOf(const Target& target)
{
    const auto op = operatorOf(target);
    const OperatorTable* table = op ? target.test->function->operators.get() : nullptr;
    const auto found = table ? table->find(op->formatted()) : OperatorTable::const_iterator();
    if (!table || found == table->end() || !found->second.call.file
        || !found->second.call.file->inRepository)
        return nullptr;
    return &found->second;
}

/// Where an entry goes: `skips=`, or `decorators=` if that is a value that others may share.
std::optional<NewItem> placeInOpInfo(const OperatorSites& info, SyntaxTrees& syntax)
{
    const NodePath path = syntax.pathTo(info.call);
    const python::Node& call = *path.back();
    // A call in a function may make other operators too, and `**` may give it `skips=` already.
    if (!call.child("arguments")
        || std::ranges::count(path, "function_definition", &python::Node::type) > 0
        || std::ranges::count(call.child("arguments")->children, "dictionary_splat",
                              &python::Node::type)
               > 0)
        return std::nullopt;
    for (const std::string list : {"skips", "decorators"}) {
        const python::Node* given = keywordArgument(call, list);
        if (!given)
            return NewItem{.into = locate(*call.child("arguments"), info.call.file),
                           .opening = list + "=("};
        if (takesItems(*given->child("value")))
            return NewItem{locate(*given->child("value"), info.call.file)};
    }
    return std::nullopt;
}

std::vector<Silencing> writeDecorateInfos(const Targets& targets, const StyleContext& context)
{
    Silencings entries;
    for (const Target* target : targets) {
        // The first attempt may join an entry that other operators share.
        const OperatorSites* info = target->attempt < 2 ? opInfoOf(*target) : nullptr;
        if (!info || !target->test->deviceGeneric || !placeInOpInfo(*info, context.syntax))
            continue;
        const GeneratedTest& test = *target->test;
        entries.add(*target, {"decorate-info", info->call.file->path, info->op.formatted(),
                              test.testClass->name, test.function->name,
                              target->flags.empty() ? target->device : target->column,
                              nameOf(target->effect)});
    }
    auto all = entries.take();
    for (Silencing& silencing : all) {
        auto& [draft, own] = silencing;
        const Target& first = *own.front();
        const OperatorSites& info = *opInfoOf(first);
        draft.clues.insert(info.op.formatted());
        draft.description =
            describeSilencing(first.test->function->name + " of " + labelOf(info.op), own);
        if (first.attempt == 0 && joinEntry(info.sites, silencing, context))
            continue;
        NewItem item = *placeInOpInfo(info, context.syntax);
        TermWriter terms(info.module, info.call.begin, draft, context.syntax);
        const PythonText python(*info.call.file, info.call.text());
        const auto decorator = terms.unittestDecorator(first.effect, python.string(first.reason));
        std::vector<CallArgument> arguments{{decorator},
                                            {python.string(first.test->testClass->name)},
                                            {python.string(first.test->function->name)},
                                            {"device_type=" + python.string(first.device)}};
        if (const auto dtypes = dtypesOf(own); !dtypes.empty()) {
            arguments.push_back({"dtypes=" + dtypeTuple(dtypes, info.module, draft)});
        }
        if (const Terms flags = terms.flags(first); !flags.empty())
            arguments.push_back({"active_if=" + conjunctionText(flags, longestLine, "")});

        const std::string_view text = info.call.file->text;
        const auto indent = indentAt(text, info.call.begin).size() + 8;
        const auto callee =
            info.module->names.contains("DecorateInfo")
                ? "DecorateInfo"
                : terms.imported("torch.testing._internal.opinfo.core", "DecorateInfo");
        item.text = callText(callee, arguments, indent + 1, indentStep(text));
        item.comment =
            first.effect == Effect::XFail ? python.commentLines(first.reason, indent) : "";
        draft.additions.push_back(std::move(item));
    }
    return all;
}

} // namespace

/// A `DecorateInfo` in the `skips=` of the operator.
extern const Style decorateInfoStyle{"decorate-info", writeDecorateInfos, Style::Rank::Source};

} // namespace crosshatch
