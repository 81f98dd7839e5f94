#include "importers/dialects/pytest/reading/generators/cases.h"

#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/python/computed.h"
#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "models/domain/python_literals.h"
#include "models/domain/text.h"

namespace crosshatch {
namespace {

using python::Expr;

/// Nothing if it cannot be told how the value shows in a test's name.
std::optional<Parameter> readParameter(std::string_view name, const Expr& expr)
{
    Parameter parameter{std::string(name)};
    const python::Value value = resolve(expr);
    if (const auto constant = constantOf(expr)) {
        parameter.value = *constant;
        // What is imported has no code here: it is a dtype, or the `__name__` of something.
        if (!value.name.empty()) {
            parameter.isDtype = namesDtype(value);
            parameter.literal = parameter.isDtype
                                    ? std::string(beforeLast(value.name, '.')) + "." + *constant
                                    : '"' + *constant + '"';
            return parameter;
        }
        // Python prints 1e-3 as 0.001.
        if (!python::isString(*value.expr.node) && constant->size() > 1 && isDigit(constant->back())
            && (constant->find_first_not_of("-.0123456789") != std::string::npos
                || (contains(*constant, ".") && constant->ends_with('0')
                    && !constant->ends_with(".0"))))
            return std::nullopt;
        parameter.literal = value.expr.node->text;
        return parameter;
    }
    if (!value.expr || !(python::isCollection(*value.expr.node) || value.expr.is("dictionary")))
        return std::nullopt;
    return parameter;
}

WrittenCase readCase(const Expr& item, std::size_t count, CaseUnwrapper unwrap)
{
    const Expr made = resolve(item).expr;
    auto unwrapped = made.is("call") ? unwrap(made, count) : std::nullopt;
    return unwrapped ? std::move(*unwrapped) : WrittenCase{valuesOfCase(item, count)};
}

} // namespace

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

std::vector<Expr> valuesOfCase(const Expr& whole, std::size_t count)
{
    if (count == 1)
        return {whole};
    std::vector<Expr> values;
    for (const Element& value : elementsOf(whole).items)
        values.push_back(value.expr);
    return values;
}

Parametrizer readCases(const std::vector<std::string>& names, const Expr& collection,
                       CaseUnwrapper unwrap, const Labeller& labelOf, SkipSites& unplaced)
{
    const Elements values = elementsOf(collection);
    Parametrizer parametrizer{Parametrizer::Kind::Listed};
    bool allKnown = !names.empty() && values.isComplete();
    SkipSites ofUnlabelled;
    for (const Element& item : values.items) {
        const auto index = static_cast<std::size_t>(&item - values.items.data());
        WrittenCase written = readCase(item.expr, names.size(), unwrap);
        written.values.resize(names.size());
        Choice choice;
        for (std::size_t at = 0; at < names.size(); ++at) {
            const auto parameter = readParameter(names[at], written.values[at]);
            choice.parameters.push_back(parameter.value_or(Parameter{names[at]}));
            if (written.values[at])
                choice.parameters.back().source = written.values[at].node->text;
            written.isRead = written.isRead && parameter;
        }
        const auto label =
            isOmitted(written.label) ? labelOf(written, choice, index) : constantOf(written.label);
        if (!label || names.empty() || (isOmitted(written.label) && !values.isComplete())) {
            allKnown = false;
            append(ofUnlabelled, std::move(written.sites));
            continue;
        }
        choice.label = *label;
        if (!isComputed(item.expr))
            choice.location = item.expr.location();
        choice.sites = std::move(written.sites);
        parametrizer.choices.push_back(std::move(choice));
    }
    if (allKnown)
        return parametrizer;
    for (const Expr& pattern : values.patterns)
        append(ofUnlabelled, readCase(pattern, names.size(), unwrap).sites);
    doubtLabels(parametrizer, collection, ofUnlabelled, unplaced);
    return parametrizer;
}

void doubtLabels(Parametrizer& cases, const Expr& place, const SkipSites& doubted,
                 SkipSites& unplaced)
{
    cases.kind = Parametrizer::Kind::Opaque;
    if (cases.labelFact.empty() && !cases.choices.empty())
        cases.labelFact = "<label " + std::to_string(place.node->begin) + ">";
    const Condition isUnlabelled =
        cases.labelFact.empty() ? Condition() : !Condition::is(cases.labelFact, {"True"});
    for (const SkipSite& site : doubted)
        addSites(unplaced, site.kind, site.location, {site.gate}, isUnlabelled && undecided());
}

SkipSites sitesOfCases(const Parametrizer& cases)
{
    SkipSites all;
    for (const Choice& choice : cases.choices)
        append(all, choice.sites);
    return all;
}

} // namespace crosshatch
