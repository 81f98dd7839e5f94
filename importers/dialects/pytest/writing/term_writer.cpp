#include "importers/dialects/pytest/writing/term_writer.h"

#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Whether the code gives an equal value when it is written again in that module.
bool isComparable(std::string_view code, const ModuleOutline& module)
{
    for (std::size_t at = 1; at < code.size(); ++at) {
        if (code[at] == '\n'
            || (code[at] == '(' && (isAlphanumeric(code[at - 1]) || code[at - 1] == '_')))
            return false;
    }
    return !code.empty()
           && std::ranges::all_of(split(code, " ,:()[]{}-"), [&](std::string_view word) {
                  return isDigit(word.front()) || word.front() == '"' || word.front() == '\''
                         || word == "True" || word == "False" || word == "None"
                         || module.names.contains(word.substr(0, word.find('.')));
              });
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

std::optional<Term> TermWriter::machine(const Target& target)
{
    return ranOnColumnsDevice(target) ? firstWording<&TermWording::machine>(*this, target)
                                      : std::nullopt;
}

Terms TermWriter::flags(const Target& target)
{
    return firstWording<&TermWording::flags>(*this, target).value_or(Terms());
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
    if (target.test->deviceGeneric)
        return std::nullopt;
    // Only a flag tells a backend from the one whose tests it runs.
    if (const auto backend = backendOf(target.column);
        deviceOf(backend) != backend && !terms.empty())
        return terms;
    if (auto term =
            target.coversAllDevices && target.failsOnCpuToo ? std::nullopt : machine(target))
        terms.insert(terms.begin(), std::move(*term));
    else if (!target.coversAllDevices && terms.empty())
        return std::nullopt;
    return terms;
}

std::optional<Terms> TermWriter::arguments(const Target& target, std::string_view dict)
{
    const GeneratedTest& test = *target.test;
    ArgumentTerms found{dict};
    const auto addGenerated = [&](auto part) {
        for (const TermWording* wording : partsOfDialects<&Dialect::termWording>()) {
            if (wording->*part)
                (wording->*part)(*this, test, found);
        }
    };
    addGenerated(&TermWording::addDtypes);
    for (const Choice* choice : test.choices) {
        const auto before = found.terms.size();
        for (const Parameter& parameter : choice->parameters) {
            const auto name = argument(dict, parameter.name);
            if (auto constant = firstWording<&TermWording::constant>(*this, parameter)) {
                found.add(name, std::move(*constant));
            } else if (!parameter.literal.empty() && !contains(parameter.literal, "\n")) {
                found.add(name, parameter.literal);
            } else if (isComparable(parameter.source, *m_module)) {
                found.add(name, parameter.source);
                found.isUnread = true;
            }
        }
        if (found.terms.size() == before
            && std::ranges::count(choice->parameters, "dtype", &Parameter::name) == 0)
            return std::nullopt;
    }
    addGenerated(&TermWording::addOperator);
    const auto isOpaque = [](const Parametrizer& one) {
        return one.kind == Parametrizer::Kind::Opaque;
    };
    if (test.guessed || std::ranges::any_of(test.function->pytestParametrizers, isOpaque)
        || std::ranges::any_of(test.function->parametrizers, isOpaque))
        return std::nullopt;
    if (found.isUnread)
        m_draft.hasRunTimeCondition = m_draft.asksForTest = true;
    return std::move(found.terms);
}

} // namespace crosshatch
