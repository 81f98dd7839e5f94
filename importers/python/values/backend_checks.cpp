#include "importers/python/values/backend_checks.h"

#include "importers/python/values/conditions.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "importers/python/vocabulary.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"

#include <algorithm>
#include <array>

namespace crosshatch {
namespace {

using python::Expr;

bool speaksOfBackend(std::string_view code)
{
    constexpr std::array<std::string_view, 10> words{"backend", "platform", "device", "devices",
                                                     "accel",   "target",   "tags",   "accelerator",
                                                     "vendor",  "hardware"};
    const auto lower = lowered(code);
    return std::ranges::any_of(split(lower, "_.()"),
                               [&](auto word) { return std::ranges::count(words, word) > 0; });
}

/// Whether it is the same for all tests, and is named as the backend.
bool tellsBackend(const Expr& asked)
{
    const python::Value value = resolve(asked);
    if (!asked || startsWithLibraryName(value.name) || !value.parameter.empty())
        return false;
    if (!value.variables.empty() || !value.name.empty())
        return speaksOfBackend(asked.node->text) && !constantOf(asked);
    Expr call = value.expr;
    while (call.is("attribute"))
        call = call.child("object");
    if (!call.is("call") || !value.settled || call.node->textOf("arguments") != "()")
        return false;
    const python::Value callee = resolve(call.child("function"));
    return (callee.definition() || !callee.name.empty()) && !startsWithLibraryName(callee.name)
           && speaksOfBackend(value.expr.node->text);
}

} // namespace

bool isBackendWord(std::string_view word)
{
    return word == "hip" || word == "gpu" || word == "tpu" || isKnownBackend(word);
}

Condition runsOn(std::string_view word)
{
    const auto isRun = [](std::string device) {
        return Condition::is(fact::moduleDevice, {std::move(device)});
    };
    const auto isRocm = Condition::is(fact::machine, {"rocm"});
    if (word == "hip" || word == "rocm")
        return isRun("cuda") && isRocm;
    // Some suites take ROCm for CUDA, and some do not.
    if (word == "cuda")
        return isRun("cuda") && undecided();
    if (word == "gpu")
        return isRun("cuda") || (!isRun("cpu") && undecided());
    if (isBackendWord(word))
        return isRun(std::string(word));
    return !isRun("cpu") && !isRun("cuda") && undecided();
}

std::string_view backendAskedBy(std::string_view function)
{
    constexpr std::string_view library = "_namespace";
    for (const std::string_view start : {"is_device_", "is_", "_is_", "on_"}) {
        if (!function.starts_with(start))
            continue;
        const auto rest = function.substr(start.size());
        if (rest.ends_with(library))
            return rest.substr(0, rest.size() - library.size());
        return isBackendWord(rest) ? rest : "";
    }
    return {};
}

std::optional<Condition> backendCheckOf(const python::Call& call)
{
    const std::string backend(backendAskedBy(call.calleeName()));
    const auto& given = call.arguments.positional;
    if (backend.empty() || given.size() > 1 || startsWithLibraryName(call.callee.name))
        return std::nullopt;
    if (given.empty())
        return runsOn(backend);
    const python::Value argument = resolve(given[0]);
    if (argument.parameter.empty() || !argument.settled || isBackendWord(backend))
        return std::nullopt;
    return Condition::idHas({backend});
}

std::vector<std::string> backendWordsIn(const Expr& words)
{
    std::vector<std::string> found;
    if (auto single = constantOf(words)) {
        found.push_back(std::move(*single));
    } else if (const Elements elements = elementsOf(words); elements.isComplete()) {
        for (const Element& item : elements.items) {
            auto word = constantOf(item.expr);
            if (!word || item.condition.evaluate({}) != Truth::Yes)
                return {};
            found.push_back(std::move(*word));
        }
    }
    return std::ranges::any_of(found, isBackendWord) ? found : std::vector<std::string>();
}

std::optional<Condition> backendAmong(const Expr& asked, const Expr& words)
{
    const bool isInOrder = tellsBackend(asked);
    if (!isInOrder && !tellsBackend(words))
        return std::nullopt;
    const auto all = backendWordsIn(isInOrder ? words : asked);
    if (all.empty())
        return std::nullopt;
    Condition any = Condition::constant(Truth::No);
    for (const std::string& word : all)
        any = std::move(any) || runsOn(word);
    return any;
}

} // namespace crosshatch
