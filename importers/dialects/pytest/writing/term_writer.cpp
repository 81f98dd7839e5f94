#include "importers/dialects/pytest/writing/term_writer.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/first_answer.h"

#include <algorithm>
#include <cstdint>

namespace crosshatch {
namespace {

/// Whether the code gives an equal value when it is written again at the end of that module.
bool isComparable(std::string_view code, const SourceFilePtr& file, SyntaxTrees& syntax)
{
    for (std::size_t at = 1; at < code.size(); ++at) {
        if (code[at] == '\n'
            || (code[at] == '(' && (isAlphanumeric(code[at - 1]) || code[at - 1] == '_')))
            return false;
    }
    // Another name may hold an array or a NaN, whose comparison is no plain answer.
    return !code.empty() && !containsCaseBlind(code, "nan")
           && std::ranges::all_of(split(code, " ,:()[]{}-"), [&](std::string_view word) {
                  return isDigit(word.front()) || word.front() == '"' || word.front() == '\''
                         || word == "True" || word == "False" || word == "None"
                         || (contains(word, ".")
                             && syntax.isBoundAt(file, word.substr(0, word.find('.')), UINT32_MAX));
              });
}

bool isPlainConstant(const Parameter& parameter)
{
    const auto& value = parameter.value;
    return parameter.literal == value
           && (value == "True" || value == "False" || value == "None"
               || value.find_first_not_of("-.0123456789") == std::string::npos);
}

/// Python takes 1, 1.0 and True for equal.
std::string comparedValue(const Parameter& parameter)
{
    if (!isPlainConstant(parameter))
        return parameter.literal.empty() ? parameter.source : "'" + parameter.value;
    const auto& value = parameter.value;
    return value == "True"         ? "1"
           : value == "False"      ? "0"
           : value.ends_with(".0") ? value.substr(0, value.size() - 2)
                                   : value;
}

/// Whether no other case of its parametrizer has equal values for those of its parameters.
bool standsAlone(const Choice& choice, const std::vector<std::size_t>& parameters,
                 const TestFunction& function, SyntaxTrees& syntax)
{
    const auto keyOf = [&](const Choice& one) {
        std::string key;
        for (const std::size_t at : parameters)
            key.append(comparedValue(one.parameters[at])).append("\n");
        return key;
    };
    auto question = "values of " + std::to_string(function.location.begin);
    for (const std::size_t at : parameters)
        question.append(" ").append(choice.parameters[at].name);
    const auto& counts = syntax.remembered(function.location.file, question, [&] {
        std::map<std::string, std::size_t> all;
        for (const auto* list : {&function.parametrizers, &function.pytestParametrizers}) {
            for (const Parametrizer& parametrizer : *list) {
                for (const Choice& one : parametrizer.choices) {
                    if (std::ranges::equal(one.parameters, choice.parameters, {}, &Parameter::name,
                                           &Parameter::name))
                        ++all[keyOf(one)];
                }
            }
        }
        return all;
    });
    const auto found = counts.find(keyOf(choice));
    return found != counts.end() && found->second == 1;
}

template <auto question>
auto firstWording(auto&... arguments)
{
    return firstAnswerOf<&Dialect::termWording, question>(arguments...);
}

/// Whether the test ran on its column's own device, and not on the CPU beside it. Never for a
/// parameter, whose other cases run on the same machine.
bool ranOnColumnsDevice(const Target& target)
{
    return !target.nameForm.parameter && !target.device.empty()
           && target.device == deviceOf(backendOf(target.column));
}

} // namespace

void ArgumentTerms::add(std::string expression, std::string value)
{
    if (std::ranges::count(terms, expression, &Term::expression) == 0)
        terms.push_back({std::move(expression), {std::move(value)}});
}

TermWriter::TermWriter(std::shared_ptr<const ModuleOutline> module, std::uint32_t at, Draft& draft,
                       SyntaxTrees& syntax)
    : m_module(std::move(module)),
      m_at(at),
      m_draft(draft),
      m_syntax(syntax),
      m_python(*m_module->file)
{
}

std::string TermWriter::imported(const std::string& module, const std::string& member)
{
    return nameIn(m_module, module, member, m_draft.imports);
}

std::string TermWriter::unittestDecorator(Effect effect, const std::string& reason)
{
    return effect == Effect::XFail ? imported("unittest", "expectedFailure")
                                   : imported("unittest", "skip") + "(" + reason + ")";
}

std::string TermWriter::argument(std::string_view dict, std::string_view name) const
{
    return dict.empty() ? std::string(name) : std::string(dict) + "[" + m_python.string(name) + "]";
}

std::optional<Term> TermWriter::deviceVariable(const Target& target)
{
    if (!ranOnColumnsDevice(target))
        return std::nullopt;
    auto term = firstWording<&TermWording::deviceVariable>(*this, target);
    if (term || m_module->deviceVariable.empty() || m_module->deviceVariableAt > m_at)
        return term;
    return Term{m_module->deviceVariable, {m_python.string(target.device)}};
}

const BackendIdiom& TermWriter::idiom()
{
    static const BackendIdiom none;
    return m_context ? backendIdiomOf(m_module->file, *m_context) : none;
}

std::optional<Term> TermWriter::backendCheck(std::string_view backend)
{
    auto check = m_module->backendChecks.find(backend);
    if (check == m_module->backendChecks.end() && backend == "rocm")
        check = m_module->backendChecks.find("hip");
    std::optional<Term> term;
    // A name that is never called may be a flag.
    if (check != m_module->backendChecks.end() && !check->second.takesArgument
        && m_syntax.isBoundAt(m_module->file, check->second.function, m_at)
        && m_syntax.mentions(m_module->file, check->second.function + "("))
        term = Term::holding(check->second.function + "()");
    else if (const auto call = idiom().condition(m_python.string(backend)); !call.empty())
        term = Term::holding(call);
    m_draft.hasRunTimeCondition = m_draft.hasRunTimeCondition || term;
    return term;
}

std::optional<Term> TermWriter::machine(const Target& target)
{
    if (!ranOnColumnsDevice(target))
        return std::nullopt;
    const auto own = backendCheck(backendOf(target.column));
    return own ? own : firstWording<&TermWording::machine>(*this, target);
}

Terms TermWriter::flags(const Target& target)
{
    if (auto worded = firstWording<&TermWording::flags>(*this, target))
        return std::move(*worded);
    Terms terms;
    for (const RunFlag& flag : target.flags) {
        if (const auto check = flag.backend.empty() ? std::nullopt : backendCheck(flag.backend))
            terms.push_back(flag.isSet ? *check : Term::holding(check->negated()));
        else
            m_draft.ignoresFlags = true;
    }
    return terms;
}

std::optional<Term> TermWriter::deviceArgument(const Target& target)
{
    const python::Node& function = m_syntax.nodeAt(target.test->function->location);
    const auto& parameter = target.nameForm.parameter;
    const auto library = parameter.name.substr(0, parameter.name.find('.'));
    if (const auto check = m_module->backendChecks.find(library);
        check != m_module->backendChecks.end() && check->second.takesArgument
        && m_syntax.isBoundAt(m_module->file, check->second.function, m_at)) {
        // The module shows which argument it is given.
        for (const python::Node& given : function.child("parameters")->children) {
            const auto call = check->second.function + "(" + std::string(given.text) + ")";
            if (m_syntax.mentions(m_module->file, call))
                return Term::holding(call);
        }
    }
    // "cuda" starts "cuda:1" too, which is another case if the index is in the name.
    if (!takesParameter(function, "device") || target.device.empty()
        || (parameter && (parameter.name != parameter.device || !isKnownBackend(parameter.name))))
        return std::nullopt;
    m_draft.hasRunTimeCondition = true;
    // A fixture may give a string or an object.
    return Term{"str(device)", {m_python.string(target.device)}, Term::Kind::StartsWith};
}

std::optional<Term> TermWriter::deviceAttribute(const Target& target, const std::string& self,
                                                std::string_view owner)
{
    return firstWording<&TermWording::deviceAttribute>(*this, target, self, owner);
}

std::optional<Terms> TermWriter::run(const Target& target)
{
    Terms terms = flags(target);
    if (auto variable = deviceVariable(target)) {
        terms.insert(terms.begin(), std::move(*variable));
        return terms;
    }
    // The other cases of such a test run on the same machine.
    if (target.test->deviceGeneric || (target.nameForm.parameter && !target.coversAllDevices))
        return std::nullopt;
    // Only a flag tells a backend from the one whose tests it runs.
    if (const auto backend = backendOf(target.column);
        deviceOf(backend) != backend && !terms.empty())
        return terms;
    if (auto term =
            target.coversAllDevices && target.failsOnCpuToo ? std::nullopt : machine(target))
        terms.insert(terms.begin(), std::move(*term));
    else if (target.runsElsewhere && terms.empty())
        return std::nullopt;
    return terms;
}

std::optional<std::string> TermWriter::valueOf(const Parameter& parameter, bool mayNameVariables)
{
    if (auto constant = firstWording<&TermWording::constant>(*this, parameter))
        return constant;
    if (parameter.literal.empty() || parameter.isDtype) {
        return mayNameVariables && isComparable(parameter.source, m_module->file, m_syntax)
                   ? std::optional(parameter.source)
                   : std::nullopt;
    }
    if (isPlainConstant(parameter))
        return parameter.literal;
    // Its code may use names that are bound only where it stands, so its value is written.
    const auto start = lowered(parameter.literal.substr(0, 3));
    if (contains(start, "b\"") || contains(start, "b'"))
        return std::nullopt;
    const bool isComputed = parameter.literal.find_first_of("\"'") == std::string::npos
                            || contains(parameter.literal, " if ");
    return isComputed ? std::nullopt : std::optional(m_python.string(parameter.value));
}

std::optional<Terms> TermWriter::arguments(const Target& target, std::string_view dict)
{
    const GeneratedTest& test = *target.test;
    const Location& definition = test.function->location;
    // An indirect parameter goes to a fixture, whose result the test gets.
    const auto isIndirect = [](const python::Node* one) { return contains(one->text, "indirect"); };
    const auto hasIndirect = [&] {
        return std::ranges::any_of(decoratorsAt(definition, m_syntax), isIndirect);
    };
    if (target.hasUnreadValues
        || m_syntax.remembered(definition.file, "indirect " + std::to_string(definition.begin),
                               hasIndirect))
        return std::nullopt;
    ArgumentTerms found{dict};
    const auto addGenerated = [&](auto part) {
        for (const TermWording* wording : partsOfDialects<&Dialect::termWording>()) {
            if (wording->*part)
                (wording->*part)(*this, test, found);
        }
    };
    addGenerated(&TermWording::addDtypes);
    for (const Choice* choice : test.choices) {
        std::vector<std::size_t> named;
        for (std::size_t at = 0; at < choice->parameters.size(); ++at) {
            const Parameter& parameter = choice->parameters[at];
            // A case that a comprehension makes has no place, and its variables no meaning here.
            const bool isAtHand = choice->location.file == m_module->file;
            auto value =
                !dict.empty() || takesParameter(m_syntax.nodeAt(definition), parameter.name)
                    ? valueOf(parameter, isAtHand)
                    : std::nullopt;
            if (!value)
                continue;
            found.add(argument(dict, parameter.name), std::move(*value));
            found.isUnread = found.isUnread || parameter.literal.empty();
            named.push_back(at);
        }
        if (named.empty() || !standsAlone(*choice, named, *test.function, m_syntax))
            return std::nullopt;
    }
    addGenerated(&TermWording::addOperator);
    if (found.isUnread)
        m_draft.hasRunTimeCondition = m_draft.asksForTest = true;
    return std::move(found.terms);
}

} // namespace crosshatch
