#include "importers/dialects/pytest/reading/decorator_gates.h"
#include "importers/dialects/pytest/reading/generators/cases.h"
#include "importers/dialects/pytest/reading/ledger_entries.h"
#include "importers/dialects/pytest/reading/mechanism.h"
#include "importers/dialects/pytorch/reading/torch_name.h"
#include "importers/python/values/constants.h"
#include "importers/python/walk.h"
#include "models/domain/text.h"

// `subtest(…, decorators=[…])`, one case of PyTorch's `parametrize`.
namespace crosshatch {
namespace {

using python::Expr;

constexpr SiteKind subtestKind("subtest", {SiteTrait::HoldsValues});

bool isParametrizeName(std::string_view dottedName)
{
    const auto name = torchName(dottedName);
    return name == "parametrize" || name == "subtest";
}

std::optional<WrittenCase> unwrapSubtest(const Expr& made, std::size_t count)
{
    const auto call = readCall(made);
    if (torchName(call.callee.name) != "subtest")
        return std::nullopt;
    const auto& given = call.arguments;
    WrittenCase written{valuesOfCase(given.get(0, "arg_values"), count), given.get(1, "name"),
                        sitesOfList(given.get(2, "decorators"), subtestKind)};
    for (SkipSite& site : written.sites)
        site.location = made.location();
    return written;
}

std::optional<std::string> returnedText(const Expr& function, const std::vector<Expr>& arguments)
{
    const auto results = resultsOf({resolve(function), {arguments}});
    return results.size() == 1 ? constantOf(results[0].expr) : std::nullopt;
}

bool readParametrize(const DecoratorUse& decorator, TestReading& test)
{
    // A parametrizer of the suite's own adds a part that is not read.
    if (const Expr own = decorator.call.callee.definition();
        own.is("class_definition")
        && contains(own.node->textOf("superclasses"), "_TestParametrizer"))
        test.function.parametrizers.emplace_back();
    if (torchName(decorator.call.callee.name) != "parametrize")
        return false;
    const auto& given = decorator.call.arguments;
    const Expr nameFunction = given.get(2, "name_fn");
    bool hasLikelyLabels = false;
    const Labeller labelOf = [&](const WrittenCase& written, const Choice& choice,
                                 std::size_t index) -> std::optional<std::string> {
        if (!isOmitted(nameFunction))
            return returnedText(nameFunction, written.values);
        std::vector<std::string> parts;
        for (const Parameter& parameter : choice.parameters) {
            const bool isNumbered = parameter.literal.empty() || parameter.literal == "None";
            parts.push_back(parameter.isDtype ? parameter.value
                            : isNumbered
                                ? parameter.name + std::to_string(index)
                                : parameter.name + "_" + replaced(parameter.value, '.', '_'));
        }
        hasLikelyLabels = hasLikelyLabels || !written.isRead;
        return joined(parts, "_");
    };
    Parametrizer cases =
        readCases(argumentNames(given.get(0, "arg_str")), given.get(1, "arg_values"), unwrapSubtest,
                  labelOf, test.function.sites);
    // A value that was not read is most likely an object, which is labelled by its position.
    if (hasLikelyLabels && !cases.choices.empty())
        doubtLabels(cases, decorator.statement, sitesOfCases(cases), test.function.sites);
    test.function.parametrizers.push_back(std::move(cases));
    return true;
}

void declareSubtest(const python::Spot& spot, Ledger& ledger)
{
    if (!spot.expr.is("call") || python::lastName(spot.expr.node) != "subtest")
        return;
    SkipSites sites;
    addSites(sites, subtestKind, spot.expr.location(),
             gatesOfAny(readCall(spot.expr).arguments.get(2, "decorators")));
    declareSites(ledger, std::move(sites), ownerOf(spot));
}

} // namespace

extern const Mechanism subtestMechanism{.knows = isParametrizeName,
                                        .readDecorator = readParametrize,
                                        .mayDeclare = mayHoldDecoratorGates,
                                        .declare = declareSubtest};

} // namespace crosshatch
