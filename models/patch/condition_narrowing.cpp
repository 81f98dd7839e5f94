#include "models/domain/text.h"
#include "models/patch/lines.h"
#include "models/patch/narrowing.h"
#include "models/patch/term_writer.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

bool hasKeptOnDevice(const Freeing& freeing, const Target& freed)
{
    return std::ranges::count(freeing.kept, freed.device, &Target::device) > 0;
}

/// As an operand of `and`.
std::string operandText(const Node& code)
{
    const bool isLoose = code.type == "conditional_expression"
                         || (code.type == "boolean_operator" && code.textOf("operator") == "or");
    const auto text = dedented(code.text, "");
    return isLoose ? "(" + text + ")" : text;
}

/// Adds the freed devices to the condition of `skipIf`, `skipUnless` or a pytest mark.
std::optional<Draft> excludeDevices(const Freeing& freeing, const Node& call, SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    const auto name = lowered(afterLast(call.textOf("function"), '.'));
    const bool isUnless = name == "skipunless";
    const GeneratedTest& test = *freeing.freed.front().test;
    const auto& module = test.function->location.file->path == place.file->path
                             ? test.function->module
                             : test.testClass->module;
    if ((name != "skipif" && name != "xfail" && !isUnless)
        || module->file->path != place.file->path)
        return std::nullopt;

    Draft draft;
    TermWriter terms(module, place.begin, draft, syntax);
    std::vector<Terms> freed;
    for (const Target& target : freeing.freed) {
        const auto device = terms.deviceVariable(target);
        if (!device || hasKeptOnDevice(freeing, target))
            return std::nullopt;
        freed.push_back({*device});
    }
    Term devices = mergeAlternatives(freed).front().front();
    const Node* condition = argumentOf(call, 0, "condition");
    if (!condition) {
        const Node& list = *call.child("arguments");
        const auto at = list.children.empty() ? list.begin + 1 : list.children.front().begin;
        const auto gap =
            startsLine(place.file->text, at) ? ",\n" + indentAt(place.file->text, at) : ", ";
        draft.edits.push_back(
            insertion(place.file, at, devices.negated() + (list.children.empty() ? "" : gap)));
        return draft;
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
    return draft;
}

/// Adds the freed targets to the predicate of a `decorateIf`, or wraps the decorator in one.
std::optional<Draft> excludeArguments(const Freeing& freeing, const Node& applied,
                                      SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    const TestFunction& function = *freeing.freed.front().test->function;
    const Node* given =
        applied.type == "call" && afterLast(applied.textOf("function"), '.') == "decorateIf"
            ? argumentOf(applied, 1, "predicate_fn")
            : nullptr;
    const Node* lambda = given && given->type == "lambda" ? given : nullptr;
    if (function.location.file->path != place.file->path
        || freeing.site.kind.is(SiteTrait::OnClass))
        return std::nullopt;

    // Beneath `@parametrize`, a new `decorateIf` would mark the function that all cases share.
    const auto decorators = decoratorsOf(*syntax.pathTo(place).end()[-2]);
    if (!lambda && freeing.site.gate.effect == Effect::XFail && !function.parametrizers.empty()
        && decorators.front()->begin != place.begin)
        return std::nullopt;

    Draft draft;
    TermWriter terms(function.module, place.begin, draft, syntax,
                     lambda ? std::string(lambda->textOf("parameters")) : "params");
    std::vector<Terms> freed;
    for (const Target& target : freeing.freed) {
        auto own = hasKeptOnDevice(freeing, target) ? terms.arguments(target) : Terms();
        const auto device = target.test->deviceGeneric ? terms.deviceArgument(target)
                                                       : terms.deviceVariable(target);
        const bool isOnOneDevice = std::ranges::count(freeing.kept, target.device, &Target::device)
                                   == std::ssize(freeing.kept);
        if (!own || !suitsDecorateIf(*target.test))
            return std::nullopt;
        const bool isStaleEverywhere =
            !own->empty() && std::ranges::none_of(freeing.kept, [&](const Target& kept) {
                return !kept.test || terms.arguments(kept).value_or(*own) == *own;
            });
        if (device && !isStaleEverywhere
            && (!isOnOneDevice || own->empty() || !contains(lowered(applied.text), target.device)))
            own->insert(own->begin(), *device);
        freed.push_back(std::move(*own));
    }
    const auto exclusion = exclusionText(mergeAlternatives(freed));
    const auto indent = indentAt(place.file->text, place.begin);
    if (lambda) {
        const Node& body = *lambda->child("body");
        const auto gap = startsLine(place.file->text, lambda->begin)
                             ? "\n" + indentAt(place.file->text, lambda->begin)
                             : " ";
        draft.edits.push_back(
            replacement(locate(body, place.file), operandText(body) + gap + "and " + exclusion));
        return draft;
    }
    const auto call = callText(terms.imported(testUtilitiesModule, "decorateIf"),
                               {{dedented(applied.text, indent)}, {"lambda params: " + exclusion}},
                               indent.size() + 1, indentStep(place.file->text));
    draft.edits.push_back(replacement(locate(applied, place.file), indented(call, indent)));
    return draft;
}

} // namespace

std::vector<Draft> conditionNarrowings(const Freeing& freeing, SyntaxTrees& syntax)
{
    std::vector<Draft> drafts;
    if (freeing.freed.empty() || !std::ranges::all_of(freeing.freed, [](const Target& one) {
            return one.test.has_value();
        }))
        return drafts;
    const Node& site = syntax.nodeAt(freeing.site.location);
    const bool isDecorator = site.type == "decorator" && !site.children.empty();
    const Node& applied = isDecorator ? site.children[0] : site;
    if (auto draft = applied.type == "call" && !freeing.site.kind.is(SiteTrait::InOperatorSet)
                         ? excludeDevices(freeing, applied, syntax)
                         : std::nullopt)
        drafts.push_back(std::move(*draft));
    if (auto draft = isDecorator ? excludeArguments(freeing, applied, syntax) : std::nullopt)
        drafts.push_back(std::move(*draft));
    return drafts;
}

} // namespace crosshatch
