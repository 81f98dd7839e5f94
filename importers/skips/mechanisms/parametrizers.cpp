#include "importers/skips/mechanisms/parametrizers.h"

#include "importers/skips/known_names.h"
#include "importers/skips/mechanisms/decorators.h"
#include "importers/skips/python/computed.h"
#include "importers/skips/values/conditions.h"
#include "importers/skips/values/elements.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

/// Sets `label` to how the value shows in a test's name. Nothing if that cannot be told.
std::optional<Parameter> readParameter(std::string_view name, const Expr& expr, std::size_t index,
                                       std::string& label)
{
    Parameter parameter{std::string(name)};
    const python::Value value = resolve(expr);
    if (const auto constant = constantOf(expr)) {
        const bool isDtype = !value.name.empty();
        // Python prints 1e-3 as 0.001.
        if (!isDtype && !python::isString(*value.expr.node) && constant->size() > 1
            && isDigit(constant->back())
            && (constant->find_first_not_of("-.0123456789") != std::string::npos
                || (contains(*constant, ".") && constant->ends_with('0')
                    && !constant->ends_with(".0"))))
            return std::nullopt;
        parameter.value = *constant;
        parameter.literal = isDtype ? "torch." + *constant : std::string(value.expr.node->text);
        label = isDtype                 ? *constant
                : value.expr.is("none") ? parameter.name + std::to_string(index)
                                        : parameter.name + "_" + replaced(*constant, '.', '_');
        return parameter;
    }
    if (!value.expr || !(python::isCollection(*value.expr.node) || value.expr.is("dictionary")))
        return std::nullopt;
    label = parameter.name + std::to_string(index);
    return parameter;
}

/// One case as it is written, out of its `subtest` or `pytest.param`.
struct WrittenCase {
    std::vector<Expr> values;
    /// The name or id that it was given.
    Expr label;
    SkipSites sites;
};

WrittenCase readCase(const Element& item, std::size_t count)
{
    WrittenCase written;
    Expr whole = item.expr;
    if (const Expr made = resolve(whole).expr; made.is("call")) {
        const auto call = readCall(made);
        const auto& given = call.arguments;
        if (call.callee.name == "pytest.param") {
            const Expr marks = given.get("marks");
            written = {given.positional, given.get("id"), sitesOfList(marks, "pytest-param")};
            if (marks && written.sites.empty())
                addSites(written.sites, "pytest-param", marks.location(), gatesOf(marks));
            return written;
        }
        if (torchName(call.callee.name) == "subtest") {
            whole = given.get(0, "arg_values");
            written.label = given.get(1, "name");
            written.sites = sitesOfList(given.get(2, "decorators"), "subtest");
            for (SkipSite& site : written.sites)
                site.location = made.location();
        }
    }
    if (count == 1)
        written.values = {whole};
    for (const Element& value : count == 1 ? Elements().items : elementsOf(whole).items)
        written.values.push_back(value.expr);
    return written;
}

/// How a case is labelled if it was given no name. Nothing if that cannot be told.
using Labeller = std::function<std::optional<std::string>(
    const WrittenCase&, const std::vector<std::optional<std::string>>& torchLabels, const Choice&,
    std::size_t index)>;

Parametrizer readCases(const std::vector<std::string>& names, const Expr& collection,
                       const Labeller& labelOf, SkipSites& unplaced)
{
    const Elements values = elementsOf(collection);
    Parametrizer parametrizer{Parametrizer::Kind::Listed};
    bool allKnown = !names.empty() && values.isComplete();
    for (const Element& item : values.items) {
        const auto index = parametrizer.choices.size();
        WrittenCase written = readCase(item, names.size());
        written.values.resize(names.size());
        Choice choice;
        std::vector<std::optional<std::string>> labels;
        for (std::size_t at = 0; at < names.size(); ++at) {
            std::string label;
            const auto parameter = readParameter(names[at], written.values[at], index, label);
            choice.parameters.push_back(parameter.value_or(Parameter{names[at]}));
            if (written.values[at])
                choice.parameters.back().source = written.values[at].node->text;
            labels.push_back(parameter ? std::optional(label) : std::nullopt);
        }
        const auto label = isOmitted(written.label) ? labelOf(written, labels, choice, index)
                                                    : constantOf(written.label);
        allKnown = allKnown && label;
        choice.label = label.value_or("");
        if (!isComputed(item.expr))
            choice.location = item.expr.location();
        choice.sites = std::move(written.sites);
        parametrizer.choices.push_back(std::move(choice));
    }
    if (allKnown)
        return parametrizer;
    for (Choice& choice : parametrizer.choices) {
        for (SkipSite& site : choice.sites)
            addSites(unplaced, site.kind, site.location, {std::move(site.gate)}, undecided());
    }
    return {};
}

std::vector<std::string> argumentNames(const Expr& argument)
{
    std::vector<std::string> names;
    const auto list = constantOf(argument).value_or("");
    for (const auto name : split(list, ", "))
        names.emplace_back(name);
    for (const Element& item : list.empty() ? elementsOf(argument).items : Elements().items)
        names.push_back(constantOf(item.expr).value_or(""));
    return names;
}

std::optional<std::string> returnedText(const Expr& function, const std::vector<Expr>& arguments)
{
    const auto results = resultsOf({resolve(function), {arguments}});
    return results.size() == 1 ? constantOf(results[0].expr) : std::nullopt;
}

} // namespace

Parametrizer readParametrize(const python::Arguments& arguments, SkipSites& unplaced)
{
    const Expr nameFunction = arguments.get(2, "name_fn");
    const Labeller labelOf = [&](const WrittenCase& written, const auto& labels, const Choice&,
                                 std::size_t) -> std::optional<std::string> {
        if (!isOmitted(nameFunction))
            return returnedText(nameFunction, written.values);
        std::vector<std::string> parts;
        for (const auto& label : labels) {
            if (!label)
                return std::nullopt;
            parts.push_back(*label);
        }
        return joined(parts, "_");
    };
    return readCases(argumentNames(arguments.get(0, "arg_str")), arguments.get(1, "arg_values"),
                     labelOf, unplaced);
}

Parametrizer readPytestParametrize(const python::Arguments& arguments, SkipSites& unplaced)
{
    const Expr givenIds = arguments.get(3, "ids");
    const auto ids = elementsOf(givenIds).items;
    const Labeller labelOf = [&](const WrittenCase&, const auto& labels, const Choice& choice,
                                 std::size_t index) -> std::optional<std::string> {
        if (!isOmitted(givenIds))
            return index < ids.size() ? constantOf(ids[index].expr) : std::nullopt;
        std::vector<std::string> parts;
        for (const Parameter& parameter : choice.parameters) {
            if (!labels[parts.size()])
                return std::nullopt;
            const bool isObject =
                parameter.literal.empty() || parameter.literal.starts_with("torch.");
            parts.push_back(isObject ? parameter.name + std::to_string(index) : parameter.value);
        }
        return joined(parts, "-");
    };
    return readCases(argumentNames(arguments.get(0, "argnames")), arguments.get(1, "argvalues"),
                     labelOf, unplaced);
}

} // namespace crosshatch
