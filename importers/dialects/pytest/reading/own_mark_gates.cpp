#include "importers/dialects/pytest/reading/own_mark_gates.h"

#include "importers/dialects/pytest/reading/mark_readers.h"
#include "importers/python/values/backend_checks.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "importers/python/values/reasons.h"
#include "models/domain/text.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

using python::Expr;

constexpr int deepestMaker = 3;

struct MarkUse {
    std::string name;
    python::Arguments arguments;
    Condition condition;
    /// A helper makes it, and may not apply it.
    bool isMade = false;
};

/// Empty for anything but a mark that pytest itself does not act on.
std::string_view ownMarkNamed(std::string_view dottedName)
{
    const auto name = afterLast(dottedName, '.');
    const bool isBuiltIn = name == "skip" || name == "skipif" || name == "xfail"
                           || name == "parametrize" || name == "filterwarnings";
    return beforeLast(dottedName, '.') == "pytest.mark" && !isBuiltIn ? name : "";
}

void addUses(std::vector<MarkUse>& uses, const Expr& expr, const Condition& condition, int depth);

void addUsesWithin(std::vector<MarkUse>& uses, const Expr& code, const Condition& condition,
                   int depth)
{
    const auto before = uses.size();
    if (code.is("call") || (code.is("attribute") && contains(code.node->text, "mark.")))
        addUses(uses, code, condition, depth);
    if (uses.size() > before)
        return;
    for (const python::Node& part : python::expanded(*code.node).children)
        addUsesWithin(uses, code.at(part), condition, depth);
}

void addUses(std::vector<MarkUse>& uses, const Expr& expr, const Condition& condition, int depth)
{
    const python::Value value = resolve(expr);
    const auto call = value.expr.is("call") ? readCall(value.expr) : python::Call{value};
    const Condition holds = value.settled ? condition : condition && undecided();
    if (const auto name = ownMarkNamed(call.callee.name); !name.empty())
        return uses.push_back({std::string(name), call.arguments, holds, depth > 0});
    const Expr maker = call.callee.definition();
    if (!maker.is("function_definition") || depth >= deepestMaker
        || !contains(maker.node->text, "mark"))
        return;
    // One that only hands back a mark is another name for it.
    if (const auto results = resultsOf(call);
        value.expr.is("call") && results.size() == 1 && results[0].expr.is("call")) {
        const auto inner = readCall(results[0].expr);
        if (const auto name = ownMarkNamed(inner.callee.name); !name.empty())
            return uses.push_back(
                {std::string(name), inner.arguments, holds && results[0].condition, depth > 0});
    }
    forEachStatement(maker,
                     value.expr.is("call") ? enter(maker, call.arguments) : enterUnbound(maker),
                     [&](const Element& statement) {
                         addUsesWithin(uses, statement.expr,
                                       holds && statement.condition && undecided(), depth + 1);
                     });
}

/// That the test is on one of those backends.
Condition isOnAny(const std::vector<std::string>& names, const OwnMark& mark)
{
    if (mark.namesCases)
        return Condition::idHas(names);
    // Whether the machine or the case is meant is not known.
    Condition any = mark.actsAt ? Condition::constant(Truth::No) : Condition::idHas(names);
    for (const std::string& name : names)
        any = std::move(any)
              || (isBackendWord(name) ? runsOn(name)
                  : mark.actsAt       ? undecided()
                                      : Condition::constant(Truth::No));
    return any;
}

/// Adds a name, or those of a collection. False for anything else, such as a sentence.
bool addBackendNames(std::vector<std::string>& names, const Expr& argument)
{
    const Elements elements = elementsOf(argument);
    const bool isList = elements.isComplete() && !elements.items.empty();
    for (const Element& item : isList ? elements.items : std::vector<Element>{{argument}}) {
        const auto name = constantOf(item.expr);
        if (!name || contains(*name, " ") || !resolve(item.expr).expr.is("string"))
            return false;
        names.push_back(*name);
    }
    return true;
}

Condition conditionOfUse(const python::Arguments& given, const OwnMark& mark)
{
    std::vector<std::string> names;
    bool isRead = !given.incomplete && mark.names != OwnMark::Names::Unknown;
    for (const Expr& argument : given.positional)
        isRead = addBackendNames(names, argument) && isRead;
    // A declared mark that names nothing always acts.
    Condition holds =
        !mark.actsAt && isRead && mark.names == OwnMark::Names::Targets ? Condition() : undecided();
    if (!names.empty() && mark.names == OwnMark::Names::Targets)
        holds = isOnAny(names, mark) && (isRead ? Condition() : undecided());
    else if (!names.empty() && isRead)
        holds = !isOnAny(names, mark);
    for (const auto& [keyword, value] : given.keywords) {
        if (std::vector<std::string> spared;
            keyword.starts_with("except") && addBackendNames(spared, value))
            holds = std::move(holds) && !isOnAny(spared, mark);
        else if (keyword != "reason")
            holds = std::move(holds) && undecided();
    }
    return holds;
}

std::vector<ReasonPattern> reasonsOfUse(const python::Arguments& given, const OwnMark& mark)
{
    if (mark.reason.hasText())
        return {mark.reason};
    std::vector<ReasonPattern> reasons;
    const Expr written = given.get("reason");
    if (!isOmitted(written))
        reasons.push_back(reasonOf(written));
    if (!reasons.empty() && reasons[0].hasText())
        return reasons;
    for (const auto& [keyword, reason] : mark.defaultReasons) {
        if (keyword.empty() ? !given.positional.empty() || given.keywords.empty()
                            : bool(given.get(keyword)))
            reasons.push_back(reason);
    }
    return reasons.empty() ? std::vector<ReasonPattern>(1) : reasons;
}

/// Whether it writes to the marks of cases as they run, by an assignment, a method or `setattr`.
bool mayTakeMarksOff(const python::Module& module)
{
    constexpr std::array writes{"own_markers = ", "own_markers[:] = ", "own_markers.remove(",
                                "\"own_markers\"", "'own_markers'"};
    return module.mentions("own_markers") && std::ranges::any_of(writes, [&](const char* write) {
               return module.mentions(write);
           });
}

} // namespace

std::vector<Gate> gatesOfOwnMarks(const Expr& decorator)
{
    std::vector<MarkUse> uses;
    addUses(uses, decorator, {}, 0);
    std::vector<Gate> gates;
    for (const auto& [name, given, condition, isMade] : uses) {
        const auto marks = ownMarksOf(decorator.module());
        const Condition stays = mayTakeMarksOff(decorator.module()) ? undecided() : Condition();
        for (auto [at, end] = marks->equal_range(name); at != end; ++at) {
            const OwnMark& mark = at->second;
            for (ReasonPattern& reason : reasonsOfUse(given, mark))
                gates.push_back({mark.effect, isMade ? Stage::MadeMark : Stage::OwnMark,
                                 condition && stays && conditionOfUse(given, mark),
                                 std::move(reason)});
        }
    }
    return gates;
}

} // namespace crosshatch
