#include "importers/skips/skip_calls.h"

#include "importers/skips/conditions.h"
#include "importers/skips/flow.h"
#include "importers/skips/known_names.h"
#include "importers/skips/reasons.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

std::optional<Gate> gateOfStatement(const Expr& statement)
{
    const python::Node& node = *statement.node;
    const bool raises = node.type == "raise_statement";
    if (node.children.empty()
        || !(raises || node.type == "expression_statement" || node.type == "return_statement"))
        return std::nullopt;
    Expr expr = statement.at(node.children[0]);
    if (expr.is("assignment"))
        expr = expr.child("right");
    if (!expr.is("call")) {
        if (raises && unittestName(resolve(expr).name) == "SkipTest")
            return Gate{Effect::Skip, Stage::Body, {}, ReasonPattern("")};
        return std::nullopt;
    }

    const auto call = readCall(expr);
    const auto& name = call.callee.name;
    const Expr method = expr.child("function");
    if (name == "pytest.importorskip")
        return Gate{Effect::Skip, Stage::Body, undecided()};
    if (name != "pytest.skip" && name != "pytest.xfail"
        && !(raises && unittestName(name) == "SkipTest")
        && !(method.is("attribute") && method.node->textOf("attribute") == "skipTest"))
        return std::nullopt;
    return Gate{name == "pytest.xfail" ? Effect::XFail : Effect::Skip,
                Stage::Body,
                {},
                reasonOf(call.arguments.get(0, "reason"))};
}

std::string_view kindOf(Stage stage)
{
    if (stage == Stage::SetUp)
        return "call-in-setUp";
    return stage == Stage::SetUpClass ? "call-in-setUpClass" : "call";
}

} // namespace

bool mayHoldSkipCall(const python::Node& node)
{
    return contains(node.text, "kip") || contains(node.text, "xfail");
}

SkipSites skipCallsIn(const Expr& function, const python::ScopePtr& inside, Stage stage)
{
    SkipSites sites;
    if (!mayHoldSkipCall(*function.node))
        return sites;
    forEachStatement(function, inside, [&](const Element& statement) {
        const Expr inner = statement.expr.at(undecorated(*statement.expr.node));
        if (!mayHoldSkipCall(*inner.node))
            return;
        if (inner.is("function_definition")) {
            // A decorator's inner function is the test; a test's inner function may never run.
            const auto runs = stage == Stage::Wrapper ? Condition() : undecided();
            for (SkipSite& site : skipCallsIn(inner, enterUnbound(inner), stage)) {
                site.gate.condition = statement.condition && runs && site.gate.condition;
                sites.push_back(std::move(site));
            }
        } else if (auto gate = gateOfStatement(statement.expr)) {
            gate->stage = stage;
            gate->condition = statement.condition && gate->condition;
            sites.push_back({kindOf(stage), statement.expr.location(), std::move(*gate)});
        }
    });
    return sites;
}

} // namespace crosshatch
