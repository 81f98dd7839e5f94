#include "importers/dialects/pytest/writing/decorator_lines.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

namespace crosshatch {
namespace {

std::vector<Silencing> writeOverrides(const Targets& targets, const StyleContext& context)
{
    // In a class that is generated for each device, a method of its own would get another name.
    Silencings byMethod;
    for (const Target* target : targets) {
        const auto& test = target->test;
        const auto place = test ? placeOfClass(*test) : std::nullopt;
        if (place && target->attempt == 0 && test->function->inherited && !test->deviceGeneric
            && !target->classHasHeirs && !target->failedInClassSetUp
            && target->name == test->function->name
            && test->function->location.text().starts_with("def ")
            && context.syntax.nodeAt(test->function->location).textOf("parameters") == "(self)"
            && place->location.lastLine > place->location.line)
            byMethod.add(*target, "override " + place->key + "." + target->name);
    }
    auto all = byMethod.take();
    for (auto& [draft, own] : all) {
        const DecoratedPlace place = *placeOfClass(*own.front()->test);
        const auto& file = place.location.file;
        const python::Node& body = *context.syntax.nodeAt(place.location).child("body");
        const auto indent = indentAt(file->text, body.children.front().begin);
        const auto end = lineBreakAt(file->text, lineStart(file->text, body.children.back().end()));
        DecoratorLines lines(place.module, end, indent, draft, context.syntax);
        lines.terms().consult(context);
        std::erase_if(own, [&](const Target* target) {
            // Other heirs of the test may pass, but the override is this one's alone.
            Target alone = *target;
            alone.coversDevice = true;
            return !lines.addMark(alone);
        });
        if (own.empty())
            continue;
        const auto& name = own.front()->name;
        auto code = "\n\n" + lines.text();
        code.append(indent).append("def ").append(name).append("(self):\n");
        code.append(indent).append(indentStep(file->text)).append("super().").append(name);
        draft.edits.push_back(insertion(file, end, code + "()"));
        draft.description = describeSilencing(place.name + "." + name, own);
    }
    std::erase_if(all, [](const Silencing& one) { return one.targets.empty(); });
    return all;
}

} // namespace

/// A decorated method that calls the inherited test, in the one class where that fails.
extern const Style overrideStyle{"decorator", writeOverrides, Style::Rank::Source};

} // namespace crosshatch
