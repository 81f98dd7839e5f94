#include "importers/dialects/pytest/reading/call_gates.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/decorator_names.h"
#include "importers/python/calls.h"
#include "importers/python/members.h"
#include "importers/python/site_names.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/reasons.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

bool isSkipException(const python::Value& value, const python::Node& written)
{
    if (python::lastName(&written) == "SkipTest" || unittestName(value.name) == "SkipTest"
        || value.name == "pytest.skip.Exception")
        return true;
    const Expr definition = value.definition();
    return definition.is("class_definition")
           && contains(definition.node->textOf("superclasses"), "SkipTest");
}

/// A test, a fixture or a hook of pytest may add a mark as it runs.
std::optional<Gate> gateOfMarking(const Expr& call)
{
    auto gates = gatesOf(readCall(call).arguments.get(0, "marker"));
    if (gates.empty())
        return std::nullopt;
    gates.front().stage = Stage::Body;
    return std::move(gates.front());
}

Gate skipsWith(ReasonPattern reason, Condition condition = {})
{
    return {Effect::Skip, Stage::Body, std::move(condition), std::move(reason)};
}

/// pytest's own reasons all hold the module's name in quotes.
ReasonPattern reasonOfImportOrSkip(const python::Arguments& arguments)
{
    if (const Expr reason = arguments.get(2, "reason"); reason && !arguments.get(1, "minversion"))
        return reasonOf(reason);
    const auto module =
        arguments.get("reason") ? std::nullopt : constantOf(arguments.get(0, "modname"));
    return module ? ReasonPattern() + ReasonPattern(" '" + *module + "'") + ReasonPattern()
                  : ReasonPattern();
}

/// For `TABLE[key].code`, where the item is a call that is given the code and its reason.
ReasonPattern reasonOfExitCode(const Expr& code)
{
    const Expr holder = code.child("object");
    const Expr item = holder.is("subscript") ? resolve(pickedItem(holder)).expr : Expr();
    const Expr reason = item.is("call") ? readCall(item).arguments.get(1, "message") : Expr();
    return reason ? reasonOf(reason) : ReasonPattern();
}

} // namespace

std::optional<Gate> gateOfSkipCall(const Expr& expr)
{
    if (expr.is("raise_statement")
        && !contains(expr.node->text.substr(0, expr.node->text.find('(')), "Error")
        && !expr.node->children.empty()) {
        const Expr raised = expr.at(expr.node->children[0]);
        const auto call = raised.is("call") ? readCall(raised) : python::Call{resolve(raised)};
        if (isSkipException(call.callee, *raised.node))
            return skipsWith(reasonOf(call.arguments.get(0, "reason")));
    }
    if (!expr.is("call"))
        return std::nullopt;
    if (const auto method = python::lastName(expr.node);
        method == "applymarker" || method == "add_marker")
        return gateOfMarking(expr);
    if (!mayHoldSkipCall(*expr.node))
        return std::nullopt;
    const auto call = readCall(expr);
    const auto& name = call.callee.name;
    if (name == "pytest.importorskip")
        return skipsWith(reasonOfImportOrSkip(call.arguments), undecided());
    // A worker of a distributed test skips by its exit code.
    if (name == "sys.exit" && mentionsSkipCode(expr.node->text))
        return skipsWith(reasonOfExitCode(call.arguments.get(0, "")));
    if (name != "pytest.skip" && name != "pytest.xfail"
        && python::lastName(expr.node) != "skipTest")
        return std::nullopt;
    const Expr reason = call.arguments.get(0, "reason");
    Gate gate = skipsWith(reasonOf(reason ? reason : call.arguments.get("msg")));
    gate.effect = name == "pytest.xfail" ? Effect::XFail : Effect::Skip;
    return gate;
}

SiteKind kindOfCallIn(std::string_view function)
{
    using enum SiteTrait;
    if (function.empty() || function == "setUpModule" || function == "setup_module")
        return {"call-in-module", {Call, CoversClass}};
    if (function == "setUp" || function == "setup_method")
        return {"call-in-setUp", {Call, CoversClass}};
    if (function == "setUpClass" || function == "setup_class")
        return {"call-in-setUpClass", {Call, CoversClass}};
    return {function.starts_with("test") ? "call" : "call-in-helper", {Call}};
}

} // namespace crosshatch
