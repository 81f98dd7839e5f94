#include "models/triage/generated_names.h"

#include "models/domain/backend.h"
#include "models/domain/dtype.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The dtypes that "_float32_int64" starts with. A dtype's own name may hold underscores.
std::vector<std::string> leadingDtypes(std::string_view tail)
{
    std::vector<std::string> dtypes;
    while (tail.starts_with('_')) {
        auto name = tail.substr(1);
        while (!name.empty() && canonicalDtype(name) != name)
            name = beforeLast(name, '_');
        if (name.empty())
            break;
        dtypes.emplace_back(name);
        tail.remove_prefix(1 + name.size());
    }
    return dtypes;
}

/// Whether the decorators generate `rest`, such as "_dim_0_add". Records in `test` how they do.
bool explain(std::span<const Parametrizer> parametrizers, std::string_view rest,
             GeneratedTest& test)
{
    if (parametrizers.empty())
        return rest.empty();
    const Parametrizer& first = parametrizers.front();
    const auto others = parametrizers.subspan(1);

    if (first.kind == Parametrizer::Kind::Listed) {
        for (const Choice& choice : first.choices) {
            const auto part = choice.label.empty() ? "" : "_" + choice.label;
            if (rest.starts_with(part) && explain(others, rest.substr(part.size()), test)) {
                test.choices.insert(test.choices.begin(), &choice);
                return true;
            }
        }
        return false;
    }

    if (!rest.starts_with('_'))
        return false;
    std::vector<std::string_view> labels;
    for (auto label = rest.substr(1); !label.empty(); label = beforeLast(label, '_')) {
        GeneratedTest trial;
        if (explain(others, rest.substr(1 + label.size()), trial))
            labels.push_back(label);
        // Trying every cut for each of many unread decorators would take exponential time.
        if (first.kind == Parametrizer::Kind::Opaque && !labels.empty())
            break;
    }
    const bool ambiguous = labels.size() > 1;
    if (ambiguous) {
        const auto& known = test.function->operators;
        std::erase_if(labels, [&](std::string_view label) {
            const std::string op(label);
            return !test.function->opEntries.contains(op) && !(known && known->contains(op));
        });
    }
    if (labels.empty())
        return ambiguous;
    if (first.kind == Parametrizer::Kind::Operators)
        test.facts[fact::op] = labels.front();
    return explain(others, rest.substr(1 + labels.front().size()), test);
}

std::vector<const TestFunction*> longestFirst(const TestClass& testClass, std::string_view name)
{
    std::vector<const TestFunction*> functions;
    for (const TestFunction& function : testClass.functions) {
        const auto size = function.name.size();
        if (name.starts_with(function.name) && (name.size() == size || name[size] == '_'))
            functions.push_back(&function);
    }
    std::ranges::stable_sort(functions, std::greater(), [](auto* one) { return one->name.size(); });
    return functions;
}

void findFunction(GeneratedTest& test, std::string_view stem)
{
    const auto functions = longestFirst(*test.testClass, stem);
    for (const TestFunction* function : functions) {
        GeneratedTest trial = test;
        trial.function = function;
        if (explain(function->parametrizers, stem.substr(function->name.size()), trial)) {
            test = std::move(trial);
            return;
        }
    }
    // A decorator that we do not know may have generated the rest; one without any cannot have.
    const auto decorated = std::ranges::find_if(functions, &TestFunction::isDecorated);
    if (decorated != functions.end()) {
        test.function = *decorated;
        test.guessed = true;
    }
}

} // namespace

std::optional<GeneratedTest> traceGeneratedName(std::shared_ptr<const TestClass> testClass,
                                                const Spelling& spelling, std::string_view name,
                                                std::string_view columnDevice)
{
    GeneratedTest test{std::move(testClass)};
    test.deviceGeneric = !spelling.device.empty() && test.testClass->name != spelling.className;
    std::string device(test.deviceGeneric ? spelling.device : columnDevice);

    // pytest's own parameters.
    if (const auto bracket = name.find('[');
        bracket != name.npos && name.ends_with(']')
        && !longestFirst(*test.testClass, name.substr(0, bracket)).empty() && !test.deviceGeneric) {
        name = name.substr(0, bracket);
    }
    const std::array vendor{spelling.token.empty() ? "" : spelling.token.substr(1)};
    const auto token = test.deviceGeneric
                           ? findDeviceToken(name, spelling.device,
                                             std::span(vendor).first(vendor[0].empty() ? 0 : 1))
                           : DeviceToken{};
    const bool isInherited = std::ranges::any_of(test.testClass->functions, [&](auto& function) {
        return function.inherited && function.name == name;
    });
    if (token && !isInherited) {
        test.dtypes = leadingDtypes(name.substr(token.position + 1 + token.device.size()));
        device = token.device;
        name = name.substr(0, token.position);
    }

    findFunction(test, name);
    if (!test.function)
        return std::nullopt;
    for (const Choice* choice : test.choices) {
        for (const Parameter& parameter : choice->parameters) {
            if (!parameter.literal.empty())
                test.facts[parameter.name] = parameter.value;
        }
    }
    if (!device.empty())
        test.facts[fact::device] = device;
    if (!columnDevice.empty())
        test.facts[fact::moduleDevice] = columnDevice;
    if (test.deviceGeneric && test.dtypes.size() <= 1)
        test.facts[fact::dtype] = test.dtypes.empty() ? "" : test.dtypes[0];
    test.facts[fact::templateClass] = test.testClass->name;
    test.facts[fact::function] = test.function->name;
    return test;
}

} // namespace crosshatch
