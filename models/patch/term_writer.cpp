#include "models/patch/term_writer.h"

#include "importers/dialects/pytorch/devices.h"
#include "models/domain/text.h"
#include "models/patch/module_device.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool comparesWithString(std::string_view code, const std::string& variable)
{
    return std::ranges::any_of(split(" == \"| == '| != \"| != '| in (| in [| not in ", "|"),
                               [&](std::string_view rest) {
                                   return contains(code, "(" + variable + std::string(rest))
                                          || contains(code, " " + variable + std::string(rest));
                               });
}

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

} // namespace

TermWriter::TermWriter(std::shared_ptr<const ModuleOutline> module, std::uint32_t at, Draft& draft,
                       SyntaxTrees& syntax, std::string arguments)
    : m_module(std::move(module)),
      m_at(at),
      m_draft(draft),
      m_syntax(syntax),
      m_arguments(std::move(arguments)),
      m_python(*m_module->file)
{
}

std::string TermWriter::imported(const std::string& module, const std::string& member)
{
    return nameIn(m_module, module, member, m_draft.imports);
}

std::string TermWriter::argument(std::string_view name) const
{
    return m_arguments.empty() ? std::string(name)
                               : m_arguments + "[" + m_python.string(name) + "]";
}

bool TermWriter::usesTorchTesting() const
{
    return contains(m_module->file->text, "torch.testing._internal");
}

Term TermWriter::deviceArgument(const Target& target) const
{
    // It may have an index, as in "cuda:0".
    return {argument("device"), {m_python.string(target.device)}, Term::Kind::StartsWith};
}

std::optional<Term> TermWriter::deviceVariable(const Target& target)
{
    const auto variable = deviceOfModule(*m_module, m_at, m_syntax);
    if (variable.empty() || target.device.empty()
        || target.device != deviceOf(backendOf(target.column)))
        return std::nullopt;
    if (variable != m_module->deviceVariable)
        m_draft.hasRunTimeCondition = m_draft.asksForDevice = true;
    // A `torch.device` never equals a string, and a string may have an index.
    const auto value = assignedValue(m_syntax.rootOf(m_module->file), variable);
    Term term{variable, {m_python.string(target.device)}};
    if (value.starts_with("torch.device(") && value.ends_with(')'))
        term.expression += ".type";
    else if (!lowered(variable).ends_with("type") && !value.ends_with(".type")
             && !comparesWithString(m_module->file->text, variable))
        term.expression = imported("torch") + ".device(" + variable + ").type";
    return term;
}

std::optional<Term> TermWriter::machine(const Target& target)
{
    const auto& device = target.device;
    const bool isPrivate = std::ranges::count(privateUseDevices, device) > 0;
    const bool hasFlag =
        isPrivate || device == "cuda" || device == "xpu" || device == "mps" || device == "hpu";
    if (!hasFlag || device != deviceOf(backendOf(target.column)))
        return std::nullopt;
    m_draft.hasRunTimeCondition = true;
    if (usesTorchTesting())
        return Term{
            imported(testUtilitiesModule, "TEST_" + uppered(isPrivate ? privateUse : device)),
            {},
            Term::Kind::Holds};
    if (!m_module->names.contains("torch") || isPrivate || device == "hpu")
        return std::nullopt;
    return Term{imported("torch") + (device == "mps" ? ".backends." : ".") + device
                    + ".is_available()",
                {},
                Term::Kind::Holds};
}

Terms TermWriter::flags(const Target& target)
{
    Terms terms;
    for (const auto& [name, isSet] : usesTorchTesting() ? target.flags : std::vector<RunFlag>()) {
        terms.push_back({(isSet ? "" : "not ") + imported(testUtilitiesModule, std::string(name)),
                         {},
                         Term::Kind::Holds});
        m_draft.hasRunTimeCondition = true;
    }
    return terms;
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
    if (backendOf(target.column) == "rocm" && !terms.empty())
        return terms;
    if (auto term =
            target.coversAllDevices && target.failsOnCpuToo ? std::nullopt : machine(target))
        terms.insert(terms.begin(), std::move(*term));
    else if (!target.coversAllDevices && terms.empty())
        return std::nullopt;
    return terms;
}

std::optional<Terms> TermWriter::arguments(const Target& target)
{
    const GeneratedTest& test = *target.test;
    Terms terms;
    const auto add = [&](std::string expression, std::string value) {
        if (std::ranges::count(terms, expression, &Term::expression) == 0)
            terms.push_back({std::move(expression), {std::move(value)}});
    };
    auto dtypes = test.dtypes;
    for (std::string& dtype : dtypes)
        dtype.insert(0, imported("torch") + ".");
    if (dtypes.size() == 1)
        add(argument("dtype"), dtypes.front());
    else if (!dtypes.empty())
        add("tuple(" + argument("dtypes") + ")", tupleText(dtypes));
    bool isUnread = dtypes.size() > 1;

    for (const Choice* choice : test.choices) {
        const auto before = terms.size();
        for (const Parameter& parameter : choice->parameters) {
            if (parameter.literal.starts_with("torch."))
                add(argument(parameter.name), imported("torch") + "." + parameter.value);
            else if (!parameter.literal.empty() && !contains(parameter.literal, "\n"))
                add(argument(parameter.name), parameter.literal);
            else if (isComparable(parameter.source, *m_module)) {
                add(argument(parameter.name), parameter.source);
                isUnread = true;
            }
        }
        if (terms.size() == before
            && std::ranges::count(choice->parameters, "dtype", &Parameter::name) == 0)
            return std::nullopt;
    }
    if (const auto op = test.factOr(fact::op); !op.empty()) {
        // `@modules` and `@optims` have names of their own for what `@ops` calls `op`.
        const python::Node& function = m_syntax.nodeAt(test.function->location);
        const bool ofOptimizer = takesParameter(function, "optim_info");
        const bool ofModule = takesParameter(function, "module_info");
        add(ofOptimizer ? argument("optim_info") + ".name"
                        : argument(ofModule ? "module_info" : "op") + ".formatted_name",
            m_python.string(op));
        if (const auto training = test.factOr("training"); ofModule && !training.empty())
            add(argument("training"), std::string(training));
        isUnread = isUnread || ofOptimizer || ofModule;
    }
    const auto isOpaque = [](const Parametrizer& one) {
        return one.kind == Parametrizer::Kind::Opaque;
    };
    if (test.guessed || std::ranges::any_of(test.function->pytestParametrizers, isOpaque)
        || std::ranges::any_of(test.function->parametrizers, isOpaque))
        return std::nullopt;
    if (isUnread)
        m_draft.hasRunTimeCondition = m_draft.asksForTest = true;
    return terms;
}

bool suitsDecorateIf(const GeneratedTest& test)
{
    if (!test.deviceGeneric)
        return !test.function->parametrizers.empty();
    return test.function->takesDevice && !test.function->inherited;
}

} // namespace crosshatch
