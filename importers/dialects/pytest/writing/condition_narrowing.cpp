#include "importers/dialects/pytest/writing/term_writer.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

namespace crosshatch {
namespace {

using python::Node;

/// Adds the freed devices to the condition of `skipIf`, `skipUnless` or a pytest mark.
std::vector<Draft> excludeDevices(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Node* applied = appliedCode(freeing, syntax);
    if (!applied || applied->type != "call" || freeing.site.kind.is(SiteTrait::InOperatorSet))
        return {};
    const Node& call = *applied;
    const Location& place = freeing.site.location;
    const auto name = lowered(afterLast(call.textOf("function"), '.'));
    const bool isUnless = name == "skipunless";
    const auto module = moduleHolding(place, *freeing.freed.front().test);
    if ((name != "skipif" && name != "xfail" && !isUnless) || !module)
        return {};

    Draft draft;
    TermWriter terms(module, place.begin, draft, syntax);
    std::vector<Terms> freed;
    for (const Target& target : freeing.freed) {
        auto device = terms.deviceVariable(target);
        if (!device) {
            device = terms.machine(target);
            draft.asksForDevice = true;
        }
        if (!device || freeing.keepsAnyOn(target.device))
            return {};
        freed.push_back({*device});
    }
    const auto merged = mergeAlternatives(freed);
    if (merged.size() > 1)
        return {};
    Term devices = merged.front().front();
    const Node* condition = argumentOf(call, 0, "condition");
    // pytest evaluates a string, which `and` would only take for true.
    if (condition && python::isString(*condition))
        return {};
    if (!condition) {
        const Node& list = *call.child("arguments");
        const auto at = list.children.empty() ? list.begin + 1 : list.children.front().begin;
        const auto gap =
            startsLine(place.file->text, at) ? ",\n" + indentAt(place.file->text, at) : ", ";
        draft.edits.push_back(
            insertion(place.file, at, devices.negated() + (list.children.empty() ? "" : gap)));
        return {draft};
    }
    std::string text = isUnless ? dedented(condition->text, "") + " or " + devices.text()
                                : operandText(*condition) + " and " + devices.negated();
    if (const auto& parts = condition->children;
        !isUnless && condition->type == "comparison_operator" && parts.size() == 3
        && parts[0].text == devices.expression && parts[1].type == "!=") {
        devices.values.emplace(devices.values.begin(), parts[2].text);
        text = devices.negated();
    }
    draft.edits.push_back(replacement(locate(*condition, place.file), text));
    return {draft};
}

} // namespace

extern const Narrowing conditionNarrowing{excludeDevices, Narrowing::Rank::Condition};

} // namespace crosshatch
