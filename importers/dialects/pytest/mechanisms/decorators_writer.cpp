#include "importers/dialects/pytest/writing/decorator_lines.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// `expectedFailure` marks a function in place, and a generator gives the same one to all its
/// cases. Only a decorator above the generator can make one for each.
bool sharesItsFunction(const Target* target)
{
    const GeneratedTest& test = *target->test;
    return target->effect == Effect::XFail
           && (test.guessed || !test.function->parametrizers.empty());
}

std::vector<Silencing> writeDecorators(const Targets& targets, const StyleContext& context)
{
    Silencings byPlace;
    for (const Target* target : targets) {
        // A second attempt names the arguments of a test that failed whole.
        const auto place = placeToDecorate(*target);
        if (place
            && (target->attempt == 0
                || (target->attempt == 1 && target->coversDevice && !target->failedInClassSetUp)))
            byPlace.add(*target, "decorator " + place->key);
    }
    auto all = byPlace.take();
    for (auto& [draft, own] : all) {
        const DecoratedPlace place = *placeToDecorate(*own.front());
        const auto& [file, begin] = std::pair(place.location.file, place.location.begin);
        DecoratorLines lines(place.module, begin, indentAt(file->text, begin), draft,
                             context.syntax);
        std::erase_if(own, [&](const Target* target) { return !lines.addBest(*target); });
        const auto top = std::ranges::any_of(own, sharesItsFunction)
                             ? context.syntax.pathTo(place.location).end()[-2]->begin
                             : begin;
        draft.edits.push_back(insertion(file, lineStart(file->text, top), lines.text()));
        draft.description = describeSilencing(place.name, own);
    }
    std::erase_if(all, [](const Silencing& one) { return one.targets.empty(); });
    return all;
}

} // namespace

/// Decorators directly above the test's `def`, or above its class.
extern const Style decoratorStyle{"decorator", writeDecorators, Style::Rank::Source};

} // namespace crosshatch
