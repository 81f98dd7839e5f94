#include "importers/dialects/pytest/writing/decorator_lines.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::vector<Silencing> writeDecorators(const Targets& targets, const StyleContext& context)
{
    Silencings byPlace;
    for (const Target* target : targets) {
        // A second attempt names the arguments of a test that failed whole.
        const auto place = placeToDecorate(*target, context.syntax);
        if (place
            && (target->attempt == 0
                || (target->attempt == 1 && target->coversDevice && !target->failedInClassSetUp)))
            byPlace.add(*target, "decorator " + place->key);
    }
    auto all = byPlace.take();
    for (auto& [draft, own] : all) {
        const DecoratedPlace place = *placeToDecorate(*own.front(), context.syntax);
        const auto& [file, begin] = std::pair(place.location.file, place.location.begin);
        DecoratorLines lines(place.module, begin, indentAt(file->text, begin), draft,
                             context.syntax);
        lines.terms().consult(context);
        std::erase_if(own, [&](const Target* target) { return !lines.addBest(*target); });
        draft.edits.push_back(
            insertion(file, lineForDecorator(place.location, context.syntax), lines.text()));
        draft.description = describeSilencing(place.name, own);
    }
    std::erase_if(all, [](const Silencing& one) { return one.targets.empty(); });
    return all;
}

} // namespace

/// Decorators on the test's `def`, or on its class.
extern const Style decoratorStyle{"decorator", writeDecorators, Style::Rank::Source};

} // namespace crosshatch
