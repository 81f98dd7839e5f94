#include "models/triage/causes/generated_names.h"

#include "models/domain/text.h"
#include "models/suite/copied_tests.h"
#include "models/suite/device_naming.h"
#include "models/suite/first_answer.h"
#include "models/suite/test_identity.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool runsOverOperator(const TestFunction& function, std::string_view label)
{
    const std::string op(label);
    return function.opEntries.contains(op)
           || (function.operators && function.operators->contains(op));
}

/// Whether the decorators generate `rest`, such as "_dim_0_add". Records in `test` how they do.
bool explain(std::span<const Parametrizer> parametrizers, std::string_view rest,
             GeneratedTest& test)
{
    if (parametrizers.empty())
        return rest.empty();
    const Parametrizer& first = parametrizers.front();
    const auto others = parametrizers.subspan(1);

    // "x_1" starts "x_1_5", whose end an unread decorator would take for its own.
    std::vector<const Choice*> fitting;
    for (const Choice& choice : first.choices) {
        if (choice.label.empty()
            || (rest.starts_with('_') && rest.substr(1).starts_with(choice.label)))
            fitting.push_back(&choice);
    }
    std::ranges::stable_sort(fitting, std::greater(), [](auto* one) { return one->label.size(); });
    for (const Choice* choice : fitting) {
        if (explain(others, rest.substr(choice->label.empty() ? 0 : 1 + choice->label.size()),
                    test)) {
            test.choices.insert(test.choices.begin(), choice);
            if (!first.labelFact.empty())
                test.facts[first.labelFact] = "True";
            return true;
        }
    }
    if (first.kind == Parametrizer::Kind::Listed || !rest.starts_with('_'))
        return false;
    for (const auto& [mode, parameter, value] : first.modes) {
        if (const auto at = rest.find(mode); at != rest.npos && at > 0) {
            test.facts[parameter] = value;
            return explain(parametrizers, std::string(rest).erase(at, mode.size()), test);
        }
    }
    const bool precedesOperator =
        !others.empty() && others.front().kind == Parametrizer::Kind::Operators;
    std::vector<std::string_view> labels;
    for (auto label = rest.substr(1); !label.empty(); label = beforeLast(label, '_')) {
        GeneratedTest trial{.function = test.function};
        if (!explain(others, rest.substr(1 + label.size()), trial))
            continue;
        if (first.kind == Parametrizer::Kind::Operators || labels.empty())
            labels.push_back(label);
        // It leaves the longest known operator to the next decorator.
        else if (runsOverOperator(*test.function, trial.factOr(fact::op)))
            labels = {label};
        // Trying every cut for each of many unread decorators would take exponential time.
        if (first.kind == Parametrizer::Kind::Opaque && !precedesOperator)
            break;
    }
    const bool ambiguous = labels.size() > 1;
    if (ambiguous)
        std::erase_if(labels, [&](auto label) { return !runsOverOperator(*test.function, label); });
    if (labels.empty())
        return ambiguous;
    if (first.kind == Parametrizer::Kind::Operators)
        test.facts[fact::op] = labels.front();
    return explain(others, rest.substr(1 + labels.front().size()), test);
}

/// Picks the cases whose ids, with dashes between them, make up what pytest put in brackets.
bool explainId(std::span<const Parametrizer> parametrizers, std::string_view id,
               GeneratedTest& test)
{
    if (parametrizers.empty())
        return true;
    const auto others = parametrizers.subspan(1);
    // A fixture's parameter or an unread case may stand anywhere before the part that we look for.
    for (; !id.empty(); id = id.substr(std::min(id.find('-', 1), id.size() - 1) + 1)) {
        for (const Choice& choice : parametrizers.front().choices) {
            const auto size = choice.label.size();
            if (id.starts_with(choice.label) && (id.size() == size || id[size] == '-')
                && explainId(others, id.substr(std::min(size + 1, id.size())), test)) {
                test.choices.push_back(&choice);
                return true;
            }
        }
        if (parametrizers.front().choices.empty())
            return explainId(others, id, test);
    }
    return false;
}

/// The name without what a generator of copies added to it. Nothing if that is not there.
std::optional<std::string> beforeCopying(std::string_view name, const TestFunction& function,
                                         Facts& facts)
{
    std::string suffix = function.earlierSuffix + function.copySuffix;
    std::string last = function.copySuffix;
    if (const auto star = suffix.find('*'); star != suffix.npos) {
        const auto device = afterLast(name.substr(0, name.rfind(suffix.substr(star + 1))), '_');
        suffix.replace(star, 1, device);
        if (last == "_*")
            last = "_" + std::string(device);
    }
    const auto at = name.rfind(suffix);
    if (at == name.npos || at < function.name.size())
        return std::nullopt;
    facts[fact::copySuffix] = last.empty() ? "" : last.substr(1);
    facts[fact::xfailProperty] = function.xfailProperty;
    if (!suffix.empty())
        facts[fact::copiedName] = name.substr(0, at + suffix.size() - last.size());
    return std::string(name).erase(at, suffix.size());
}

bool isSuffixOf(const TestFunction& function, std::string_view rest)
{
    return !rest.empty()
           && (function.suffix == TestFunction::Suffix::Any
               || (function.suffix == TestFunction::Suffix::Number
                   && std::ranges::all_of(rest, isDigit)));
}

std::vector<const TestFunction*> longestFirst(const TestClass& testClass, std::string_view name)
{
    std::vector<const TestFunction*> functions;
    // They are sorted by name, so each start of the name is looked for after the one before it.
    auto next = testClass.functions.begin();
    const auto end = testClass.functions.end();
    for (std::size_t size = 1; size <= name.size(); ++size) {
        const auto start = name.substr(0, size);
        next = std::ranges::lower_bound(next, end, start, std::less(), &TestFunction::name);
        if (next == end || !next->name.starts_with(start))
            break;
        for (; next != end && next->name == start; ++next) {
            if (name.size() == size || name[size] == '_' || isSuffixOf(*next, name.substr(size))
                || (next->isDecorated && std::ranges::all_of(name.substr(size), isDigit)))
                functions.push_back(&*next);
        }
    }
    std::ranges::stable_sort(functions, std::greater(), [](auto* one) { return one->name.size(); });
    return functions;
}

std::vector<std::string> dtypesAfter(const DeviceToken& token, std::string_view name)
{
    return firstAnswerOf<&Dialect::devices, &DeviceNaming::dtypesAfterToken>(
        name.substr(token.position + 1 + token.device.size()));
}

DeviceToken deviceTokenOf(std::string_view name, const NameForm& nameForm)
{
    const std::array vendor{nameForm.token.empty() ? "" : nameForm.token.substr(1)};
    return findDeviceToken(name, nameForm.device,
                           std::span(vendor).first(vendor[0].empty() ? 0 : 1));
}

/// Takes `function` for the source of the name. Returns the part that its decorators must explain.
std::optional<std::string> assume(GeneratedTest& test, const TestFunction& function,
                                  const NameForm& nameForm, std::string_view name)
{
    test.function = &function;
    auto stem = beforeCopying(name, function, test.facts);
    if (!stem)
        return std::nullopt;
    const auto token = test.deviceGeneric && !(function.inherited && function.name == name)
                           ? deviceTokenOf(*stem, nameForm)
                           : DeviceToken{};
    if (token) {
        test.dtypes = dtypesAfter(token, *stem);
        test.facts[fact::device] = token.device;
        stem->resize(token.position);
    }
    if (stem->size() < function.name.size())
        return std::nullopt;
    return stem->substr(function.name.size());
}

std::optional<GeneratedTest> findFunction(const GeneratedTest& start, const NameForm& nameForm,
                                          std::string_view name)
{
    std::optional<GeneratedTest> guess;
    std::optional<GeneratedTest> suffixed;
    for (const TestFunction* function : longestFirst(*start.testClass, name)) {
        GeneratedTest trial = start;
        const auto rest = assume(trial, *function, nameForm, name);
        if (!rest)
            continue;
        if (function->suffix != TestFunction::Suffix::None) {
            // "test_a10" may be case 0 of test_a1, or case 10 of test_a.
            if (isSuffixOf(*function, *rest) && suffixed)
                suffixed->guessed = true;
            else if (isSuffixOf(*function, *rest))
                suffixed = trial;
            else if (rest->empty() && !guess)
                guess = trial;
            continue;
        }
        // A decorator that we do not know may have generated the rest; without any, nothing can.
        if (!guess && function->isDecorated) {
            guess = trial;
            guess->guessed = true;
        }
        if (explain(function->parametrizers, *rest, trial))
            return trial;
    }
    return suffixed ? suffixed : guess;
}

void addFactsOfSource(GeneratedTest& test)
{
    for (const Choice* choice : test.choices) {
        for (const Parameter& parameter : choice->parameters) {
            if (!parameter.literal.empty() && parameter.name != fact::op)
                test.facts[parameter.name] = parameter.value;
        }
    }
    if (test.deviceGeneric && test.dtypes.size() <= 1
        && !(test.dtypes.empty() && test.facts.contains(fact::dtype)))
        test.facts[fact::dtype] = test.dtypes.empty() ? "" : test.dtypes[0];
    test.facts[fact::templateClass] = test.testClass->name;
    test.facts[fact::function] = test.function->name;
    const auto& operators = test.function->operators;
    const std::string op(test.factOr(fact::op));
    if (operators && operators->contains(op)) {
        test.facts[fact::opName] = operators->at(op).op.name;
        test.facts[fact::opVariant] = operators->at(op).op.variant;
    }
}

} // namespace

std::optional<GeneratedTest> traceGeneratedName(std::shared_ptr<const TestClass> testClass,
                                                const NameForm& nameForm, std::string_view name,
                                                std::string_view columnDevice)
{
    GeneratedTest start{std::move(testClass)};
    start.deviceGeneric = !nameForm.device.empty() && start.testClass->name != nameForm.className;
    if (const std::string device(start.deviceGeneric || !nameForm.token.empty() ? nameForm.device
                                                                                : columnDevice);
        !device.empty())
        start.facts[fact::device] = device;
    if (!columnDevice.empty())
        start.facts[fact::moduleDevice] = columnDevice;

    const auto bracket = name.ends_with(']') && !start.deviceGeneric ? name.find('[') : name.npos;
    auto test = findFunction(start, nameForm, name.substr(0, bracket));
    if (!test)
        return std::nullopt;
    test->facts[fact::caseId] = "";
    if (bracket != name.npos) {
        const auto id = name.substr(bracket + 1, name.size() - bracket - 2);
        test->facts[fact::caseId] = id;
        if (!explainId(test->function->pytestParametrizers, id, *test))
            test->guessed = true;
    }
    addFactsOfSource(*test);
    return test;
}

Facts factsOfName(const NameForm& nameForm, std::string_view name)
{
    Facts facts{{fact::templateClass, std::string(splitClass(nameForm.className).stem)}};
    if (const auto token = deviceTokenOf(name, nameForm)) {
        facts[fact::device] = token.device;
        const auto dtypes = dtypesAfter(token, name);
        if (dtypes.size() <= 1)
            facts[fact::dtype] = dtypes.empty() ? "" : dtypes[0];
    }
    return facts;
}

} // namespace crosshatch
