#include "importers/skips/module_sites.h"

#include "importers/skips/mechanisms/class_treatment.h"
#include "importers/skips/mechanisms/decorate_info.h"
#include "importers/skips/mechanisms/decorators.h"
#include "importers/skips/mechanisms/op_database.h"
#include "importers/skips/mechanisms/op_sets.h"
#include "importers/skips/mechanisms/skip_calls.h"
#include "importers/skips/python/computed.h"
#include "importers/skips/values/conditions.h"
#include "importers/skips/values/elements.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Expr;
using python::lastName;
using python::Spot;

std::string dotted(std::string_view outer, std::string_view inner)
{
    return std::string(outer).append(outer.empty() || inner.empty() ? "" : ".").append(inner);
}

/// The test, class or helper that a node is in or on.
std::string ownerOf(const Spot& spot)
{
    const Spot* decorator = spot.expr.is("decorator") ? &spot : spot.within("decorator");
    return dotted(spot.nameOfEnclosing("class_definition"),
                  decorator ? undecorated(*decorator->parent->expr.node).textOf("name")
                            : spot.nameOfEnclosing("function_definition"));
}

std::string groupAt(const Spot* spot)
{
    return spot ? std::to_string(spot->expr.node->begin) : "";
}

const Spot* enclosingInfo(const Spot& spot)
{
    const Spot* call = spot.within("call");
    while (call && !isInfoClass(lastName(call->expr.node)))
        call = call->within("call");
    return call;
}

class SiteCollector {
public:
    explicit SiteCollector(Ledger& ledger) : m_ledger(ledger) {}

    void visit(const Spot& spot)
    {
        const Expr& expr = spot.expr;
        if (expr.is("decorator"))
            addDecorator(spot);
        else if (expr.is("call") || expr.is("raise_statement"))
            addCall(spot);
        else if (python::isCollection(*expr.node))
            addItems(spot);
        else if (expr.is("assignment") && expr.node->textOf("left") == "pytestmark")
            addGatesAt(spot, "pytest-mark", expr.child("right"), ownerOf(spot));
        else if (expr.is("assignment") && expr.node->textOf("left") == "__unittest_skip__")
            add(sitesOfSkipFlag(expr.scope), ownerOf(spot), "");
    }

private:
    void add(SkipSites sites, const std::string& target, const std::string& group)
    {
        for (SkipSite& site : sites)
            m_ledger.sites.push_back({std::move(site), target, group});
    }

    void addGatesAt(const Spot& spot, std::string_view kind, const Expr& place,
                    const std::string& target)
    {
        SkipSites sites;
        if (place)
            addSites(sites, kind, place.location(), gatesOf(place), reachedWhen(spot));
        add(std::move(sites), target, groupAt(&spot));
    }

    void addDecorator(const Spot& spot)
    {
        const bool onClass = undecorated(*spot.parent->expr.node).type == "class_definition";
        SkipSites sites;
        for (Gate& gate : gatesOf(spot.expr.at(spot.expr.node->children[0]))) {
            if (onClass && gate.stage == Stage::FunctionMark)
                gate.stage = Stage::ClassMark;
            sites.push_back({onClass                           ? "class-decorator"
                             : gate.stage == Stage::PytestMark ? "pytest-mark"
                                                               : "decorator",
                             spot.expr.location(), std::move(gate)});
        }
        add(std::move(sites), ownerOf(spot), groupAt(spot.parent));
    }

    void addCall(const Spot& spot)
    {
        const Expr& expr = spot.expr;
        const auto name = lastName(expr.node);
        if (auto gate = gateOfSkipCall(expr)) {
            const auto function = spot.nameOfEnclosing("function_definition");
            gate->condition = reachedWhen(spot) && gate->condition;
            add({{kindOfCallIn(function), expr.location(), std::move(*gate)}}, ownerOf(spot), "");
        } else if (name == "DecorateInfo") {
            addOpDecorator(spot, expr);
        } else if (name == "instantiate_device_type_tests") {
            const auto call = readCall(expr);
            const Expr tested = call.arguments.get(0, "generic_test_class");
            add(deviceLimitsOf(call), std::string(lastName(tested.node)), "");
        } else if (name == "subtest" || name == "param") {
            addCase(spot);
        } else if (name == "add" || name == "append") {
            addEntry(spot, readCall(expr).arguments.get(0, ""));
        } else if (expr.is("call") && !spot.parent->expr.is("decorator")) {
            add(sitesOfAppliedDecorator(expr), std::string(expr.node->textOf("arguments")), "");
            addEntriesOfHelper(spot);
        }
    }

    void addCase(const Spot& spot)
    {
        const auto given = readCall(spot.expr).arguments;
        SkipSites sites;
        if (lastName(spot.expr.node) == "subtest")
            addSites(sites, "subtest", spot.expr.location(),
                     gatesOfAny(given.get(2, "decorators")));
        add(std::move(sites), ownerOf(spot), "");
        addGatesAt(spot, "pytest-param", given.get("marks"), ownerOf(spot));
    }

    void addItems(const Spot& spot)
    {
        const auto keyword = spot.keyword();
        const Spot* assignment = spot.within("assignment");
        const bool isMarks = assignment && assignment->expr.node->textOf("left") == "pytestmark";
        const Spot* call = spot.within("call");
        const bool ofInfo = (keyword == "skips" || keyword == "decorators") && call
                            && isInfoClass(lastName(call->expr.node));
        for (const python::Node& node : spot.expr.node->children) {
            const Expr item = spot.expr.at(node);
            if (isMarks || keyword == "marks")
                addGatesAt(spot, isMarks ? "pytest-mark" : "pytest-param", item, ownerOf(spot));
            else if (ofInfo && lastName(&node) != "DecorateInfo")
                addOpDecorator(spot, item);
            else if (!ofInfo)
                addEntry(spot, item);
        }
    }

    void addOpDecorator(const Spot& spot, const Expr& item)
    {
        // A name stands for a call, which is listed where it is written.
        if (placeOfItem(item).begin != item.location().begin)
            return;
        const Spot* info = enclosingInfo(spot);
        const auto op = info ? operatorOf(readCall(info->expr)) : std::nullopt;
        auto target = op ? dotted(op->name, op->variant) : "";
        if (item.is("call") && lastName(item.node) == "DecorateInfo") {
            const auto call = readCall(item);
            const auto nameAt = [&](std::size_t position, std::string_view name) {
                const Expr given = call.arguments.get(position, name);
                return isOmitted(given) ? "" : constantOf(given).value_or("");
            };
            const auto test = dotted(nameAt(1, "cls_name"), nameAt(2, "test_name"));
            target += (target.empty() || test.empty() ? "" : " in ") + test;
            addFault(item, faultOfNarrowing(call));
        }
        const Spot* holder = spot.expr.is("call") ? spot.parent : &spot;
        const Spot* choice = spot.within("conditional_expression");
        const bool isChosen =
            choice && (!info || choice->expr.node->begin > info->expr.node->begin);
        add(sitesOfOpDecorator({item, isChosen ? undecided() : Condition()}), target,
            groupAt(info && !isChosen ? info : holder));
    }

    void addEntry(const Spot& spot, const Expr& item)
    {
        if (!item.is("call") || !mayMakeEntry(item))
            return;
        OperatorTable table;
        addOpEntry(table, {item});
        for (auto& [name, entries] : table) {
            addFault(item, faultOfNarrowing(readCall(item)));
            add(std::move(entries.sites), dotted(entries.op.name, entries.op.variant),
                groupAt(&spot));
        }
    }

    /// `fails | on_xpu("add", "mul")`, or `map(xfail, names)`.
    void addEntriesOfHelper(const Spot& spot)
    {
        const Expr& call = spot.expr;
        const auto name = call.node->textOf("function");
        if (spot.within("function_definition") || contains(name, ".") || isInfoClass(name)
            || python::isCollection(*spot.parent->expr.node)
            || !(name == "map" || mayMakeEntry(call)))
            return;
        OperatorTable table;
        for (const Element& item : elementsOf(call).items) {
            if (isComputed(item.expr))
                addOpEntry(table, item);
        }
        for (auto& [formatted, entries] : std::map(table.begin(), table.end()))
            add(std::move(entries.sites), dotted(entries.op.name, entries.op.variant), "");
    }

    /// Following every call in every list would read much that has nothing to do with skips.
    static bool mayMakeEntry(const Expr& call)
    {
        const Expr list = call.child("arguments");
        if (!list || list.node->children.empty() || call.node->text.starts_with("torch.")
            || call.node->lastLine - call.node->line > 40)
            return false;
        const auto read = readCall(call);
        const Expr definition = read.callee.definition();
        const auto name = read.calleeName();
        return name == "xfail" || name == "skip" || name == "decorate"
               || (definition && python::isFunction(*definition.node)
                   && mayHoldSkipCall(*definition.node));
    }

    void addFault(const Expr& place, std::string message)
    {
        if (!message.empty())
            m_ledger.faults.push_back(
                {SiteFault::Kind::Malformed, place.location(), std::move(message)});
    }

    Ledger& m_ledger;
};

} // namespace

void addDeclaredSites(const Expr& root, Ledger& ledger)
{
    SiteCollector collector(ledger);
    walk(root, [&](const Spot& spot) { collector.visit(spot); });
}

bool mayDeclareSites(std::string_view source)
{
    const auto has = [&](std::string_view sign) { return contains(source, sign); };
    return has("kip") || has("xfail") || has("xpectedFailure") || has("DecorateInfo")
           || has("@only") || has("_for=") || has("pytestmark")
           || (has("@") && (has("f test") || has("Test")));
}

} // namespace crosshatch
