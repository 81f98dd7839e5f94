#include "importers/skips/parametrizers.h"

#include "importers/skips/conditions.h"
#include "importers/skips/decorators.h"
#include "importers/skips/elements.h"
#include "importers/skips/known_names.h"
#include "importers/skips/python/literals.h"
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
        label = isDtype ? *constant : parameter.name + "_" + replaced(*constant, '.', '_');
        return parameter;
    }
    if (!value.expr || !(python::isCollection(*value.expr.node) || value.expr.is("dictionary")))
        return std::nullopt;
    label = parameter.name + std::to_string(index);
    return parameter;
}

std::optional<Choice> readChoice(const std::vector<std::string_view>& names, Expr item,
                                 std::size_t index)
{
    Choice choice;
    std::optional<std::string> givenLabel;
    if (const Expr made = resolve(item).expr; made.is("call")) {
        if (const auto call = readCall(made); torchName(call.callee.name) == "subtest") {
            item = call.arguments.get(0, "arg_values");
            choice.sites = sitesOfList(call.arguments.get(2, "decorators"), "subtest");
            if (const Expr name = call.arguments.get(1, "name"); !isOmitted(name)) {
                givenLabel = constantOf(name);
                if (!givenLabel)
                    return std::nullopt;
            }
        }
    }
    const auto values = names.size() == 1 ? std::vector<Element>{{item}} : elementsOf(item).items;
    std::vector<std::string> labels(names.size());
    for (std::size_t at = 0; at < names.size(); ++at) {
        auto parameter = values.size() == names.size()
                             ? readParameter(names[at], values[at].expr, index, labels[at])
                             : std::nullopt;
        if (!parameter && !givenLabel)
            return std::nullopt;
        choice.parameters.push_back(parameter.value_or(Parameter{std::string(names[at])}));
    }
    choice.label = givenLabel.value_or(joined(labels, "_"));
    return choice;
}

} // namespace

Parametrizer readParametrize(const python::Arguments& arguments)
{
    const auto nameList = constantOf(arguments.get(0, "arg_str"));
    const Elements values = elementsOf(arguments.get(1, "arg_values"));
    if (!nameList || !values.isComplete() || !isOmitted(arguments.get(2, "name_fn")))
        return {};
    Parametrizer parametrizer{Parametrizer::Kind::Listed};
    for (const Element& item : values.items) {
        auto choice = readChoice(split(*nameList, ", "), item.expr, parametrizer.choices.size());
        if (!choice)
            return {};
        parametrizer.choices.push_back(std::move(*choice));
    }
    return parametrizer;
}

} // namespace crosshatch
