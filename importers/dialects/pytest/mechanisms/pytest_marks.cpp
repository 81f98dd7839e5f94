#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/reasons.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

// The marks `skip`, `skipif` and `xfail`, and the `pytestmark` of a class or a module.
namespace crosshatch {
namespace {

using python::Expr;

std::optional<Gate> markGate(std::string_view name, const python::Arguments& arguments)
{
    if (name == "skip") {
        const bool hasReason = arguments.get(0, "reason") || arguments.incomplete;
        return Gate{Effect::Skip,
                    Stage::PytestMark,
                    {},
                    hasReason ? reasonAt(arguments, 0) : ReasonPattern("unconditional skip")};
    }
    if (name != "skipif" && name != "xfail")
        return std::nullopt;
    Gate gate{name == "xfail" ? Effect::XFail : Effect::Skip, Stage::PytestMark};
    if (const auto test = arguments.get(0, "condition")) {
        // pytest evaluates a condition that is given as a string.
        const auto value = resolve(test).expr;
        gate.condition = value && python::isString(*value.node) ? undecided() : conditionOf(test);
    } else if (arguments.incomplete) {
        gate.condition = undecided();
    }
    if (const auto reason = arguments.get("reason"))
        gate.reason = reasonOf(reason);
    return gate;
}

std::vector<Gate> markGates(std::string_view dottedName, const python::Arguments* arguments)
{
    if (beforeLast(dottedName, '.') != "pytest.mark")
        return {};
    if (auto gate =
            markGate(afterLast(dottedName, '.'), arguments ? *arguments : python::Arguments{}))
        return {std::move(*gate)};
    return {};
}

void readPytestmark(const Expr& /*owner*/, const python::ScopePtr& scope, SkipSites& sites)
{
    const python::Value marks = finalValue("pytestmark", scope);
    if (!marks.expr)
        return;
    addSites(sites, pytestMarkKind, marks.expr.location(), gatesOf(marks.expr));
    append(sites, sitesOfList(marks.expr, pytestMarkKind));
    for (const auto& [binding, where] : marks.additions) {
        const Expr added{binding->node, where};
        addSites(sites, pytestMarkKind, added.location(), gatesOfAny(added),
                 Condition::constant(binding->conditional ? Truth::Unknown : Truth::Yes));
    }
}

bool mentionsPytestmark(std::string_view source)
{
    return contains(source, "pytestmark");
}

/// What a node assigns or adds to `pytestmark`, if anything.
Expr givenToPytestmark(const Expr& code)
{
    if (code.is("assignment") || code.is("augmented_assignment"))
        return code.node->textOf("left") == "pytestmark" ? code.child("right") : Expr{};
    const auto method = code.is("call") ? code.node->textOf("function") : "";
    if (method != "pytestmark.append" && method != "pytestmark.extend")
        return {};
    const auto& arguments = code.node->child("arguments")->children;
    return arguments.empty() ? Expr{} : code.at(arguments.front());
}

bool isPartOfPytestmark(const python::Spot* spot)
{
    return spot && (givenToPytestmark(spot->expr) || isPartOfPytestmark(spot->parent));
}

void declarePytestmark(const python::Spot& spot, Ledger& ledger)
{
    if (const Expr mark = givenToPytestmark(spot.expr)) {
        declareMark(ledger, spot, pytestMarkKind, mark);
    } else if (python::isCollection(*spot.expr.node) && isPartOfPytestmark(spot.parent)) {
        for (const python::Node& item : spot.expr.node->children)
            declareMark(ledger, spot, pytestMarkKind, spot.expr.at(item));
    }
}

} // namespace

// An item of `pytestmark` is a mark, whatever else it looks like.
extern const Mechanism pytestMarkMechanism{.leads = true,
                                           .interpret = markGates,
                                           .readScope = readPytestmark,
                                           .mayDeclare = mentionsPytestmark,
                                           .declare = declarePytestmark};

} // namespace crosshatch
