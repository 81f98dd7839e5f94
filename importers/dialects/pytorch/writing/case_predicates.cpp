#include "importers/dialects/pytorch/writing/case_predicates.h"

#include "importers/dialects/pytorch/writing/torch_names.h"
#include "models/domain/text.h"
#include "models/patch/narrowing.h"
#include "models/patch/python/top_level.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// That the arguments are those of no freed target. Empty if they cannot tell.
std::string sparingFreed(const Freeing& freeing, const Node& site, TermWriter& terms,
                         std::string_view dict)
{
    const auto isOnlyOn = [&](const std::string& device) {
        return std::ranges::count(freeing.kept, device, &Target::device) == std::ssize(freeing.kept)
               && containsCaseBlind(site.text, device);
    };
    const auto isOfAnother = [op =
                                  freeing.freed.front().test->factOr(fact::op)](const Target& one) {
        return !one.test || one.test->factOr(fact::op) != op;
    };
    const bool isForOneOperator = freeing.site.kind.is(SiteTrait::ForOperator)
                                  && std::ranges::none_of(freeing.kept, isOfAnother)
                                  && std::ranges::none_of(freeing.freed, isOfAnother);
    std::vector<Terms> freed;
    for (const Target& target : freeing.freed) {
        if (!suitsDecorateIf(*target.test))
            return "";
        auto own = freeing.keepsAnyOn(target.device) ? terms.arguments(target, dict) : Terms();
        const auto device = target.test->deviceGeneric ? deviceArgumentTerm(terms, dict, target)
                                                       : terms.deviceVariable(target);
        if (!own)
            return "";
        if (isForOneOperator)
            std::erase_if(*own, [](const Term& term) { return term.expression.ends_with("name"); });
        // The device comes first, since other devices may lack the other arguments.
        if (device && (own->empty() || !isOnlyOn(target.device)))
            own->insert(own->begin(), *device);
        if (own->empty())
            return "";
        freed.push_back(std::move(*own));
    }
    return exclusionText(mergeAlternatives(freed), indentStep(terms.module()->file->text));
}

Edit withConjunct(const Node& lambda, const std::string& conjunct, const SourceFilePtr& file)
{
    const Node& body = *lambda.child("body");
    const auto gap =
        startsLine(file->text, lambda.begin) ? "\n" + indentAt(file->text, lambda.begin) : " ";
    return replacement(locate(body, file),
                       operandText(body) + gap + "and "
                           + indented(conjunct, indentAt(file->text, lambda.begin)));
}

/// A `decorateIf` for a `def`, without its `@`.
std::string decorateIfCall(const std::string& decorateIf, const CallArgument& decorator,
                           const std::string& predicate, const std::string& indent,
                           const std::string& step)
{
    return indented(
        callText(decorateIf, {decorator, {"lambda params: " + predicate}}, indent.size() + 1, step),
        indent);
}

/// Adds the freed targets to the predicate of a `decorateIf`, or wraps the decorator in one.
std::vector<Draft> excludeArguments(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    const Node* code = appliedCode(freeing, syntax);
    if (!code || code == &syntax.nodeAt(place))
        return {};
    const Node& applied = *code;
    const TestFunction& function = *freeing.freed.front().test->function;
    const Node* given =
        applied.type == "call" && afterLast(applied.textOf("function"), '.') == "decorateIf"
            ? argumentOf(applied, 1, "predicate_fn")
            : nullptr;
    const Node* lambda = given && given->type == "lambda" ? given : nullptr;
    if (function.location.file->path != place.file->path || freeing.site.kind.is(SiteTrait::OnClass)
        || (given && !lambda))
        return {};

    Draft draft;
    TermWriter terms(function.module, place.begin, draft, syntax);
    const auto exclusion =
        sparingFreed(freeing, applied, terms, lambda ? lambda->textOf("parameters") : "params");
    if (exclusion.empty())
        return {};
    if (lambda) {
        draft.edits.push_back(withConjunct(*lambda, exclusion, place.file));
        return {draft};
    }
    const auto indent = indentAt(place.file->text, place.begin);
    const auto call = decorateIfCall(terms.imported(testUtilitiesModule, "decorateIf"),
                                     {dedented(applied.text, indent)}, exclusion, indent,
                                     indentStep(place.file->text));
    // Beneath `@parametrize`, it would mark the function that all cases share.
    const auto top = lineForDecorator(function.location, syntax);
    if (freeing.site.gate.effect == Effect::XFail
        && top != lineStart(place.file->text, place.begin)) {
        draft.removals.push_back({place});
        draft.edits.push_back(insertion(place.file, top, indent + "@" + call + "\n"));
    } else {
        draft.edits.push_back(replacement(locate(applied, place.file), call));
    }
    return {draft};
}

/// Gives a `DecorateInfo` an `active_if` that spares the freed targets.
std::vector<Draft> excludeFromDecorateInfo(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Location& place = freeing.site.location;
    const Node* call = appliedCode(freeing, syntax);
    if (!call || afterLast(call->textOf("function"), '.') != "DecorateInfo")
        return {};
    const GeneratedTest& test = *freeing.freed.front().test;
    const OperatorTable* table = test.function->operators.get();
    const std::string op(test.factOr(fact::op));
    if (!table || !table->contains(op) || !table->at(op).module
        || table->at(op).module->file->path != place.file->path)
        return {};
    Draft draft;
    TermWriter terms(table->at(op).module, place.begin, draft, syntax);
    const Node* given = argumentOf(*call, std::string::npos, "active_if");
    const bool isLambda = given && given->type == "lambda";
    const auto exclusion =
        sparingFreed(freeing, *call, terms, isLambda ? given->textOf("parameters") : "params");
    // A name may hold a function as well as a flag.
    if (exclusion.empty()
        || (given && given->type == "identifier" && !isUpper(given->text.front())))
        return {};
    if (isLambda)
        draft.edits.push_back(withConjunct(*given, exclusion, place.file));
    else if (given)
        draft.edits.push_back(
            replacement(locate(*given, place.file),
                        "lambda params: " + operandText(*given) + " and "
                            + indented(exclusion, indentAt(place.file->text, given->begin))));
    else
        draft.additions.push_back({locate(*call->child("arguments"), place.file),
                                   "active_if=lambda params: " + exclusion});
    return {draft};
}

/// Restates a set's entry as a `decorateIf` that spares the freed cases of one test. Entries that
/// keep the same cases share it.
bool restateOnTest(const Freeing& freeing, const Node& call, Draft& draft, SyntaxTrees& syntax)
{
    const Target& first = freeing.freed.front();
    const TestFunction& function = *first.test->function;
    const SourceFilePtr& file = function.location.file;
    TermWriter terms(function.module, function.location.begin, draft, syntax);
    const PythonText& python = terms.python();
    const SourceFilePtr& listFile = freeing.site.location.file;
    std::vector<std::string> conjuncts;
    for (const Node& given : call.child("arguments")->children) {
        const auto value = dedented(given.textOf("value"), "");
        if (given.textOf("name") == "device_type")
            conjuncts.push_back(terms.argument("params", "device") + ".startswith(" + value + ")");
        else if (given.textOf("name") == "dtypes")
            conjuncts.push_back(terms.argument("params", "dtype") + " in " + value);
        else if (given.type != "string" && given.textOf("name") != "variant_name")
            return false;
        if (const Node* used = given.child("value"); used && listFile->path != file->path)
            carryNames(locate(*used, listFile), function.module, function.location, draft, syntax);
    }
    if (conjuncts.emplace_back(sparingFreed(freeing, call, terms, "params")).empty())
        return false;
    const auto comment = commentOf(freeing.site.location);
    const Effect effect = call.textOf("function") == "xfail" ? Effect::XFail : Effect::Skip;
    const CallArgument decorator{terms.unittestDecorator(effect, python.string("Skipped!")),
                                 comment.empty() ? "" : python.comment(comment)};
    const auto write = [=, decorateIf = terms.imported(testUtilitiesModule, "decorateIf"),
                        name = terms.argument("params", "op") + ".formatted_name",
                        indent = indentAt(file->text, function.location.begin),
                        at = lineForDecorator(function.location, syntax)](const auto& names) {
        const auto step = indentStep(file->text);
        const auto predicate = conjunctionText({{name, {names.begin(), names.end()}}}, 60, step)
                               + "\nand " + joined(conjuncts, "\nand ");
        return insertion(
            file, at,
            indent + "@" + decorateIfCall(decorateIf, decorator, predicate, indent, step) + "\n");
    };
    draft.listings.push_back({{python.string(first.test->factOr(fact::op))}, write});
    return file->inRepository;
}

/// An entry of a set cannot say "all but these", so it moves to the tests that keep some cases.
std::vector<Draft> moveEntryToTests(const Freeing& freeing, SyntaxTrees& syntax)
{
    const Node* call = appliedCode(freeing, syntax);
    const auto helper = call ? call->textOf("function") : "";
    if (!freeing.site.kind.is(SiteTrait::InOperatorSet) || (helper != "xfail" && helper != "skip"))
        return {};
    const auto op = freeing.freed.front().test->factOr(fact::op);
    std::map<SiteKey, Freeing> byTest;
    for (const auto side : {&Freeing::freed, &Freeing::kept}) {
        for (const Target& target : freeing.*side) {
            if (!target.test || target.test->factOr(fact::op) != op)
                return {};
            const SiteKey test(target.test->function->location);
            (byTest.try_emplace(test, Freeing{freeing.site}).first->second.*side).push_back(target);
        }
    }
    auto draft = removalOf(freeing, syntax);
    // A test that loses no case is not given a decorator for the sake of another.
    for (const auto& [test, own] : byTest) {
        if (!draft || own.freed.empty() || !restateOnTest(own, *call, *draft, syntax))
            return {};
    }
    return {*draft};
}

} // namespace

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

extern const Narrowing decorateIfNarrowing{excludeArguments, Narrowing::Rank::WholeSite};
extern const Narrowing activeIfNarrowing{excludeFromDecorateInfo, Narrowing::Rank::LastResort};
extern const Narrowing opEntryNarrowing{moveEntryToTests, Narrowing::Rank::LastResort};

} // namespace crosshatch
