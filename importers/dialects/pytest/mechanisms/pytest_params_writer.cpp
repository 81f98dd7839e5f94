#include "importers/dialects/pytest/writing/decorator_lines.h"
#include "importers/dialects/pytest/writing/test_body.h"
#include "models/domain/text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// The case of `pytest.mark.parametrize` for the target's attempt; null if there is none.
const Choice* choiceToMark(const Target& target, SyntaxTrees& syntax)
{
    if (!target.test || !target.test->function->location.file->inRepository
        || target.failedInClassSetUp || !target.test->function->parametrizers.empty()
        || target.attempt >= target.test->choices.size())
        return nullptr;
    const Choice* choice = target.test->choices[target.attempt];
    const Location& definition = target.test->function->location;
    const NodePath decorators = decoratorsAt(definition, syntax);
    // A list that stands elsewhere may feed other tests too.
    return choice->location.file == definition.file && !decorators.empty()
                   && choice->location.begin > decorators.front()->begin
                   && choice->location.begin < definition.begin
               ? choice
               : nullptr;
}

/// False if the case has marks that cannot be added to.
bool markCase(const Choice& choice, const std::vector<std::string>& marks, TermWriter& terms)
{
    const Location& place = choice.location;
    const std::string_view text = place.file->text;
    const Node& item = terms.syntax().nodeAt(place);
    const auto indent = indentAt(text, place.begin);
    const bool isParam = item.type == "call" && afterLast(item.textOf("function"), '.') == "param";
    // With its one name in a tuple, a case is a tuple of one.
    const bool isSpread =
        !isParam
        && (choice.parameters.size() > 1
            || (python::isCollection(item) && !takesBareValues(terms.syntax().pathTo(place))));
    if (isSpread && !python::isCollection(item))
        return false;
    std::vector<CallArgument> arguments;
    std::vector<std::string> all;
    for (const Node& part : isParam    ? std::span(item.child("arguments")->children)
                            : isSpread ? std::span(item.children)
                                       : std::span(&item, 1)) {
        const Node* given = part.type == "keyword_argument" && part.textOf("name") == "marks"
                                ? part.child("value")
                                : nullptr;
        if (!given)
            arguments.push_back({dedented(part.text, indentAt(text, part.begin))});
        else if (!python::isCollection(*given) && given->type != "call"
                 && given->type != "attribute")
            return false;
        for (const Node& mark : !given ? std::span<const Node>()
                                : python::isCollection(*given)
                                    ? std::span<const Node>(given->children)
                                    : std::span(given, 1))
            all.push_back(dedented(mark.text, indentAt(text, mark.begin)));
    }
    all.insert(all.end(), marks.begin(), marks.end());
    arguments.push_back(
        {"marks=" + (all.size() == 1 ? all.front() : "[" + joined(all, ", ") + "]")});
    const auto call = callText(
        isParam ? std::string(item.textOf("function")) : terms.imported("pytest") + ".param",
        arguments, place.begin - lineStart(text, place.begin) + 1, indentStep(text));
    terms.draft().edits.push_back(replacement(place, indented(call, indent)));
    return !contains(item.text, " # ");
}

std::vector<Silencing> writeCrowdedParameterMarks(const Targets& targets,
                                                  const StyleContext& context)
{
    Silencings byCase;
    for (const Target* target : targets) {
        if (const Choice* choice = choiceToMark(*target, context.syntax))
            byCase.add(*target, "parameter " + choice->location.place() + " " + choice->label);
    }
    auto all = byCase.take();
    std::erase_if(all, [&](Silencing& silencing) {
        auto& [draft, own] = silencing;
        const Choice& choice = *choiceToMark(*own.front(), context.syntax);
        const DecoratedPlace place = *placeToDecorate(*own.front(), context.syntax);
        DecoratorLines lines(place.module, choice.location.begin,
                             indentAt(place.module->file->text, choice.location.begin), draft,
                             context.syntax);
        lines.terms().consult(context);
        for (const Target* target : own)
            lines.addCaseMark(
                *target,
                std::ranges::count(choice.parameters, target->device, &Parameter::value) > 0);
        std::vector<std::string> marks;
        for (const std::string& decorator : lines.decorators())
            marks.push_back(decorator.substr(1));
        draft.description = describeSilencing(place.name + "[" + choice.label + "]", own);
        return !markCase(choice, marks, lines.terms());
    });
    return all;
}

std::vector<Silencing> writeParameterMarks(const Targets& targets, const StyleContext& context)
{
    auto all = writeCrowdedParameterMarks(targets, context);
    std::erase_if(all, [](const Silencing& one) {
        const Edit& edit = one.draft.edits.front();
        return contains(edit.text, "\n") && !startsLine(edit.file->text, edit.begin);
    });
    return all;
}

} // namespace

/// A mark on one case that takes several lines in the midst of other cases.
extern const Style crowdedParameterMarkStyle{"decorator", writeCrowdedParameterMarks,
                                             Style::Rank::Source};

/// A mark on one case of `pytest.mark.parametrize`.
extern const Style parameterMarkStyle{"decorator", writeParameterMarks, Style::Rank::Source};

} // namespace crosshatch
