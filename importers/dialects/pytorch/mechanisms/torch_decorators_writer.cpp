#include "importers/dialects/pytest/writing/decorator_lines.h"
#include "importers/dialects/pytorch/reading/device_lists.h"
#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// `decorateIf` acts only where PyTorch generates the tests, and sees only the arguments they take.
bool suitsDecorateIf(const GeneratedTest& test)
{
    if (!test.deviceGeneric)
        return !test.function->parametrizers.empty();
    return test.function->takesDevice && !test.function->inherited;
}

Term deviceArgumentTerm(const TermWriter& writer, std::string_view dict, const Target& target)
{
    // It may have an index, as in "cuda:0".
    return {writer.argument(dict, "device"),
            {writer.python().string(target.device)},
            Term::Kind::StartsWith};
}

std::string decorateIfText(DecoratorLines& lines, const Terms& terms, Effect effect,
                           const std::string& reason)
{
    TermWriter& writer = lines.terms();
    const std::string lambda = "lambda params: ";
    const auto decorator = effect == Effect::Skip
                               ? CallArgument{writer.imported("unittest", "skip") + "("
                                              + writer.python().string(reason) + ")"}
                               : CallArgument{writer.imported("unittest", "expectedFailure"),
                                              writer.python().comment(reason)};
    return lines.call(writer.imported(testUtilitiesModule, "decorateIf"),
                      {decorator, {lambda + lines.conditionText(terms, lambda.size())}});
}

/// Adds the freed targets to the predicate of a `decorateIf`, or wraps the decorator in one.
std::vector<Draft> excludeArguments(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Node* code = appliedCode(freeing, syntax);
    if (!code || code == &syntax.nodeAt(freeing.site.location))
        return {};
    const Node& applied = *code;
    const Location& place = freeing.site.location;
    const TestFunction& function = *freeing.freed.front().test->function;
    const Node* given =
        applied.type == "call" && afterLast(applied.textOf("function"), '.') == "decorateIf"
            ? argumentOf(applied, 1, "predicate_fn")
            : nullptr;
    const Node* lambda = given && given->type == "lambda" ? given : nullptr;
    if (function.location.file->path != place.file->path
        || freeing.site.kind.is(SiteTrait::OnClass))
        return {};

    // Beneath `@parametrize`, a new `decorateIf` would mark the function that all cases share.
    const auto decorators = decoratorsOf(*syntax.pathTo(place).end()[-2]);
    if (!lambda && freeing.site.gate.effect == Effect::XFail && !function.parametrizers.empty()
        && decorators.front()->begin != place.begin)
        return {};

    Draft draft;
    TermWriter terms(function.module, place.begin, draft, syntax);
    const std::string_view dict = lambda ? lambda->textOf("parameters") : "params";
    std::vector<Terms> freed;
    for (const Target& target : freeing.freed) {
        auto own = freeing.keepsAnyOn(target.device) ? terms.arguments(target, dict) : Terms();
        const auto device = target.test->deviceGeneric ? deviceArgumentTerm(terms, dict, target)
                                                       : terms.deviceVariable(target);
        const bool isOnOneDevice = std::ranges::count(freeing.kept, target.device, &Target::device)
                                   == std::ssize(freeing.kept);
        if (!own || !suitsDecorateIf(*target.test))
            return {};
        const bool isStaleEverywhere =
            !own->empty() && std::ranges::none_of(freeing.kept, [&](const Target& kept) {
                return !kept.test || terms.arguments(kept, dict).value_or(*own) == *own;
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
        return {draft};
    }
    const auto call = callText(terms.imported(testUtilitiesModule, "decorateIf"),
                               {{dedented(applied.text, indent)}, {"lambda params: " + exclusion}},
                               indent.size() + 1, indentStep(place.file->text));
    draft.edits.push_back(replacement(locate(applied, place.file), indented(call, indent)));
    return {draft};
}

/// False if no `decorateIf` can single the target out.
bool addDecorateIf(DecoratorLines& lines, const Target& target)
{
    if (!suitsDecorateIf(*target.test))
        return false;
    TermWriter& writer = lines.terms();
    const auto arguments =
        target.coversDevice && target.attempt == 0 ? Terms() : writer.arguments(target, "params");
    if (!arguments)
        return false;
    auto terms = target.test->deviceGeneric ? writer.flags(target) : writer.run(target);
    if (!terms)
        return false;
    if (target.test->deviceGeneric)
        terms->push_back(deviceArgumentTerm(writer, "params", target));
    std::ranges::copy(*arguments, std::back_inserter(*terms));
    lines.add(decorateIfText, target, std::move(*terms));
    return true;
}

std::string skipIfHelper(std::string_view device)
{
    if (device == "lazy" || device == "meta")
        return device == "lazy" ? "skipLazyIf" : "skipMetaIf";
    if (device == "mtia")
        return "";
    return "skip" + uppered(std::ranges::count(inTreeDevices, device) > 0 ? device : privateUse)
           + "If";
}

bool addDeviceSkip(DecoratorLines& lines, const Target& target)
{
    // The helper reads `self.device_type`, which another heir of a mixin may lack.
    const auto helper = skipIfHelper(target.device);
    if (target.test->function->inherited || target.failedInSetUp || target.effect != Effect::Skip
        || !target.coversDevice || helper.empty())
        return false;
    TermWriter& writer = lines.terms();
    const auto callee = writer.imported(deviceTypeModule, helper);
    lines.addLine(lines.call(callee, {{lines.conditionText(writer.flags(target))},
                                      {writer.python().string(target.reason)}}));
    return true;
}

bool addTorchDecorator(DecoratorLines& lines, const Target& target)
{
    if (target.attempt > 0)
        return addDecorateIf(lines, target);
    return target.test->deviceGeneric
           && (addDeviceSkip(lines, target) || addDecorateIf(lines, target));
}

} // namespace

extern const Narrowing decorateIfNarrowing{excludeArguments, Narrowing::Rank::WholeSite};

extern const DecoratorWriting pytorchDecoratorWriting{addTorchDecorator, addDecorateIf};

} // namespace crosshatch
