#include "app/usecases/runs/declared_values.h"

#include "app/usecases/sources/sources.h"

#include <memory>
#include <utility>

namespace crosshatch {
namespace {

void addValuesOf(const std::vector<Parametrizer>& parametrizers, NamedValues& values)
{
    for (const Parametrizer& parametrizer : parametrizers) {
        for (const Choice& choice : parametrizer.choices) {
            for (const Parameter& parameter : choice.parameters)
                values.emplace_back(parameter.name,
                                    choice.parameters.size() == 1 ? choice.label : parameter.value);
        }
    }
}

} // namespace

DeclaredValues valuesDeclaredIn(const std::filesystem::path& repository, const std::string& commit,
                                std::vector<Diagnostic>& warnings, const std::stop_token& stop)
{
    if (repository.empty())
        return {};
    return [=, &warnings, sources = std::shared_ptr<Sources>(),
            isTried = false](const NameForm& nameForm, std::string_view name) mutable {
        try {
            if (!std::exchange(isTried, true))
                sources = std::make_shared<Sources>(
                    SourceOptions{.repository = repository, .ignoresCache = true}, commit);
        } catch (const Error& error) {
            warnings.push_back({"the sources are not asked for devices", error.what()});
        }
        NamedValues values;
        const auto testClass = sources ? sources->index().find(nameForm, stop).testClass : nullptr;
        if (!testClass)
            return values;
        for (const TestFunction& function : testClass->functions) {
            if (function.name != name)
                continue;
            addValuesOf(function.pytestParametrizers, values);
            addValuesOf(function.fixtureParametrizers, values);
        }
        return values;
    };
}

} // namespace crosshatch
