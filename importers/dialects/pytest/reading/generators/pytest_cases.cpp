#include "importers/dialects/pytest/reading/generators/pytest_cases.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/own_mark_gates.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

/// For a helper that returns a `pytest.param`. Its marks are sites where it is called.
std::optional<WrittenCase> unwrapMadeParam(const Expr& made, const python::Call& call)
{
    const Expr helper = call.callee.definition();
    const auto results =
        helper && contains(helper.node->text, "param(") ? resultsOf(call) : std::vector<Element>();
    if (results.size() != 1 || !results[0].expr.is("call"))
        return std::nullopt;
    const auto param = readCall(results[0].expr);
    if (param.callee.name != "pytest.param")
        return std::nullopt;
    WrittenCase written{param.arguments.positional, param.arguments.get("id")};
    auto gates = gatesOfOwnMarks(made);
    addSites(written.sites, markHelperKind, made.location(),
             gates.empty() ? gatesOfAny(param.arguments.get("marks")) : std::move(gates));
    return written;
}

std::optional<WrittenCase> unwrapParam(const Expr& made, std::size_t /*count*/)
{
    const auto call = readCall(made);
    if (call.callee.name != "pytest.param")
        return unwrapMadeParam(made, call);
    const Expr marks = call.arguments.get("marks");
    WrittenCase written{call.arguments.positional, call.arguments.get("id"),
                        sitesOfList(marks, pytestParamKind)};
    if (marks && written.sites.empty())
        addSites(written.sites, pytestParamKind, marks.location(), gatesOf(marks));
    return written;
}

} // namespace

Parametrizer readPytestCases(const std::vector<std::string>& names, const Expr& values,
                             const Expr& givenIds, SkipSites& unplaced)
{
    const auto ids = elementsOf(givenIds).items;
    const Labeller labelOf = [&](const WrittenCase& written, const Choice& choice,
                                 std::size_t index) -> std::optional<std::string> {
        if (!isOmitted(givenIds))
            return index < ids.size() ? constantOf(ids[index].expr) : std::nullopt;
        std::vector<std::string> parts;
        for (const Parameter& parameter : choice.parameters) {
            const bool isObject = parameter.literal.empty() || parameter.isDtype;
            parts.push_back(isObject ? parameter.name + std::to_string(index) : parameter.value);
        }
        return written.isRead ? std::optional(joined(parts, "-")) : std::nullopt;
    };
    Parametrizer cases = readCases(names, values, unwrapParam, labelOf, unplaced);
    if (cases.kind == Parametrizer::Kind::Listed)
        return cases;
    // The part of an id that an unread case takes has no known end, so no label can be found in it.
    Parametrizer unread;
    doubtLabels(unread, values, sitesOfCases(cases), unplaced);
    return unread;
}

} // namespace crosshatch
