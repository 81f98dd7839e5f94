#include "importers/dialects/pytest/writing/case_exclusion.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/python/brackets.h"
#include "models/patch/python/top_level.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

// Restates a decorator inside the test, where a condition can spare the freed cases by their names.
namespace crosshatch {
namespace {

using python::Node;

/// Whether the code means the same inside the test as above it.
bool keepsItsMeaning(const Node& code, const Node& function, const SourceFilePtr& file,
                     SyntaxTrees& syntax)
{
    // A decorator sees the names of the class or function around it, which the body may not.
    NodePath scopes = syntax.pathTo(locate(code, file));
    std::erase_if(scopes, [](const Node* node) {
        return node->type != "class_definition" && node->type != "function_definition";
    });
    return std::ranges::all_of(variablesIn(code), [&](const Node* name) {
        const auto bindsIt = [&](const Node* scope) {
            return bindsName(*scope->child("body"), name->text);
        };
        return std::ranges::none_of(scopes, bindsIt)
               && !bindsName(*function.child("body"), name->text)
               && !takesParameter(function, name->text);
    });
}

/// What a decorator does, as a statement for the top of a test.
struct Restatement {
    Terms condition;
    std::string statement;
};

std::optional<Restatement> restated(const Node& applied, const Target& target, TestBody& body)
{
    const auto name =
        lowered(afterLast(applied.type == "call" ? applied.textOf("function") : applied.text, '.'));
    if (name == "xfail" && !target.isTestCase)
        return Restatement{{}, body.applying(dedented(applied.text, ""))};
    if (name != "skip" && name != "skipif" && name != "skipunless")
        return std::nullopt;
    const Node* condition = name == "skip" ? nullptr : argumentOf(applied, 0, "condition");
    const Node* reason = argumentOf(applied, condition ? 1 : 0, "reason");
    if (name != "skip"
        && (!condition || python::isString(*condition) || contains(condition->text, "\n")))
        return std::nullopt;
    if (reason && contains(reason->text, "\n"))
        return std::nullopt;
    Restatement found{
        {},
        body.skip(target, reason ? std::string(reason->text) : body.terms().python().string(""))};
    if (condition)
        found.condition.push_back(Term::holding(name == "skipunless"
                                                    ? "not (" + std::string(condition->text) + ")"
                                                    : operandText(*condition)));
    return found;
}

Restatement restatedOwnMark(const Node& applied, const SkipSite& site, const Target& target,
                            TestBody& body)
{
    TermWriter& terms = body.terms();
    const Node* given = argumentOf(applied, std::string::npos, "reason");
    const auto reason = given && !contains(given->text, "\n")
                            ? std::string(given->text)
                            : terms.python().string("not for " + target.nameForm.parameter.name);
    auto backend = terms.deviceArgument(target);
    if (!backend)
        backend = Term::holding(terms.python().string(target.nameForm.parameter.name) + " in "
                                + body.request() + ".node.callspec.id.split("
                                + terms.python().string("-") + ")");
    return {{*backend},
            site.gate.effect == Effect::XFail ? terms.imported("pytest") + ".xfail(" + reason + ")"
                                              : body.skip(target, reason)};
}

/// The keyword by which the project's marks spare a backend; empty if they have none.
std::string keywordThatSpares(const ModuleOutline& module, std::string_view mark)
{
    if (!module.marks)
        return "";
    for (auto [one, last] = module.marks->equal_range(mark); one != last; ++one) {
        const auto& reader = one->second.actsAt;
        for (const auto word : split(reader ? std::string_view(reader->file->text) : "", "\"'")) {
            if (word.starts_with("except") && isOneWord(word))
                return std::string(word);
        }
    }
    return "";
}

/// A mark that names no backend, with those among its exceptions. Empty if it can have none.
std::string withExceptions(const Node& mark, const Targets& freed, const ModuleOutline& module)
{
    const auto keyword = keywordThatSpares(module, afterLast(mark.textOf("function"), '.'));
    const std::string_view text = module.file->text;
    std::vector<CallArgument> arguments;
    std::set<std::string> spared;
    for (const Node& given : mark.child("arguments")->children) {
        if (given.textOf("name") != keyword)
            arguments.push_back({dedented(given.text, indentAt(text, given.begin))});
        else if (!hasBrackets(*given.child("value")))
            return "";
        else
            for (const Node& item : given.child("value")->children)
                spared.emplace(item.text);
    }
    for (const Target* target : freed)
        spared.insert(PythonText(*module.file, mark.text).string(target->nameForm.parameter.name));
    arguments.push_back({keyword + "=[" + joined(spared, ", ") + "]"});
    return keyword.empty() ? ""
                           : callText(std::string(mark.textOf("function")), arguments,
                                      indentAt(text, mark.begin).size() + 5, indentStep(text));
}

/// Makes up for a decorator on one `def` that has lost it, less the freed cases.
bool makeUpFor(const Node& applied, const Freeing& freeing, const Targets& freed, Draft& draft,
               SyntaxTrees& syntax)
{
    const Target& first = *freed.front();
    const TestFunction& test = *first.test->function;
    const SourceFilePtr& file = freeing.site.location.file;
    const Node& function = syntax.nodeAt(test.location);
    const bool isOwnMark = freeing.site.gate.stage == Stage::OwnMark;
    if (test.location.file != file
        || (isOwnMark && (!first.nameForm.parameter || applied.type != "call")))
        return false;
    if (isOwnMark && !argumentOf(applied, 0, "")) {
        const auto mark = withExceptions(applied, freed, *test.module);
        const auto indent = indentAt(file->text, function.begin);
        if (mark.empty())
            return false;
        draft.edits.push_back(insertion(file, lineForDecorator(test.location, syntax),
                                        indent + "@" + indented(mark, indent) + "\n"));
    } else if (isOwnMark && argumentOf(applied, 1, "")) {
        return false;
    }

    // An own mark is made up for by backend, any other decorator at once.
    std::map<std::string, Targets> groups;
    for (const Target* target : freed)
        groups[isOwnMark ? target->device : ""].push_back(target);
    TestBody body(test.module, function, draft, syntax);
    std::string lines;
    for (const auto& [device, own] : groups) {
        const auto needsIt = [&, &on = device](const Target& kept) {
            return kept.test && kept.test->function->location == test.location
                   && (on.empty() || kept.device == on);
        };
        if (!first.sharesDef && std::ranges::none_of(freeing.kept, needsIt))
            continue;
        if (!TestBody::hasRoom(function, *file)
            || !keepsItsMeaning(applied, function, file, syntax))
            return false;
        auto guard = isOwnMark ? restatedOwnMark(applied, freeing.site, *own.front(), body)
                               : restated(applied, first, body);
        const auto exclusion = guard ? noneOfCases(own, freeing, body, true) : "";
        if (!guard || exclusion.empty())
            return false;
        guard->condition.push_back(Term::holding(exclusion));
        lines += body.guarded(guard->condition, guard->statement);
    }
    if (!lines.empty())
        body.begin(lines);
    return true;
}

std::vector<Draft> restateDecorator(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Node* applied = appliedCode(freeing, syntax);
    if (!applied || freeing.site.kind.is(SiteTrait::Call) || freeing.isShared
        || syntax.nodeAt(freeing.site.location).type != "decorator")
        return {};
    auto draft = freeing.site.kind.is(SiteTrait::OnClass) ? pushedDown(freeing, syntax)
                                                          : removalOf(freeing, syntax);
    std::map<std::uint32_t, Targets> byFunction;
    for (const Target& target : freeing.freed)
        byFunction[target.test->function->location.begin].push_back(&target);
    for (const auto& [begin, freed] : byFunction) {
        if (!draft || !makeUpFor(*applied, freeing, freed, *draft, syntax))
            return {};
    }
    return draft ? std::vector{*draft} : std::vector<Draft>();
}

} // namespace

extern const Narrowing decoratorRestating{restateDecorator, Narrowing::Rank::LastResort};

} // namespace crosshatch
