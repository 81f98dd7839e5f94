#include "importers/dialects/pytest/writing/decorator_lines.h"

#include "importers/dialects/pytorch/devices.h"
#include "models/domain/text.h"
#include "models/patch/lines.h"
#include "models/suite/backend.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string skipIfHelper(std::string_view device)
{
    if (device == "lazy" || device == "meta")
        return device == "lazy" ? "skipLazyIf" : "skipMetaIf";
    if (device == "mtia")
        return "";
    return "skip" + uppered(std::ranges::count(inTreeDevices, device) > 0 ? device : privateUse)
           + "If";
}

/// Whether pytest's marks are what the file uses, or all that its runner would heed.
bool prefersPytest(const ModuleOutline& module, const GeneratedTest& test)
{
    const auto& place = test.testClass->location;
    const bool hasBases = place && contains(firstLine(place->text()), "(");
    return !hasBases
           || (module.names.contains("pytest") && !contains(module.file->text, "unittest"));
}

} // namespace

DecoratorLines::DecoratorLines(const std::shared_ptr<const ModuleOutline>& module, std::uint32_t at,
                               std::string indent, Draft& draft, SyntaxTrees& syntax)
    : m_module(module),
      m_terms(module, at, draft, syntax, "params"),
      m_indent(std::move(indent)),
      m_step(indentStep(module->file->text))
{
}

bool DecoratorLines::addDeviceSkip(const Target& target)
{
    // The helper reads `self.device_type`, which another heir of a mixin may lack.
    const auto helper = skipIfHelper(target.device);
    if (!target.test->deviceGeneric || target.test->function->inherited || target.failedInSetUp
        || target.effect != Effect::Skip || !target.coversDevice || helper.empty())
        return false;
    write(m_terms.imported(deviceTypeModule, helper),
          {{conditionText(m_terms.flags(target), 0)}, {m_terms.python().string(target.reason)}});
    return true;
}

bool DecoratorLines::addMark(const Target& target)
{
    const auto terms =
        target.coversDevice || target.failedInClassSetUp ? m_terms.run(target) : std::nullopt;
    if (!terms)
        return false;
    const bool needsPytest = prefersPytest(*m_module, *target.test)
                             || (target.effect == Effect::XFail && !terms->empty());
    if (needsPytest && target.effect == Effect::XFail && target.hasSubtests)
        return false;
    m_conditions[{needsPytest ? Form::PytestMark : Form::UnittestMark, target.effect,
                  target.reason}]
        .push_back(*terms);
    return true;
}

bool DecoratorLines::addDecorateIf(const Target& target)
{
    if (!suitsDecorateIf(*target.test))
        return false;
    const auto arguments =
        target.coversDevice && target.attempt == 0 ? Terms() : m_terms.arguments(target);
    if (!arguments)
        return false;
    auto terms = target.test->deviceGeneric ? m_terms.flags(target) : m_terms.run(target);
    if (!terms)
        return false;
    if (target.test->deviceGeneric)
        terms->push_back(m_terms.deviceArgument(target));
    std::ranges::copy(*arguments, std::back_inserter(*terms));
    m_conditions[{Form::DecorateIf, target.effect, target.reason}].push_back(std::move(*terms));
    return true;
}

void DecoratorLines::addCaseMark(const Target& target, bool namesDevice)
{
    const auto terms = namesDevice ? std::nullopt : m_terms.run(target);
    m_conditions[{Form::PytestMark, target.effect, target.reason}].push_back(
        terms.value_or(Terms()));
}

const std::set<std::string>& DecoratorLines::decorators()
{
    for (const auto& [group, alternatives] : m_conditions) {
        for (const Terms& terms : mergeAlternatives(alternatives)) {
            if (std::get<Form>(group) == Form::DecorateIf)
                writeDecorateIf(group, terms);
            else
                writeMark(group, terms);
        }
    }
    return m_lines;
}

std::string DecoratorLines::text()
{
    return decorators().empty() ? "" : m_indent + indented(joined(m_lines, "\n"), m_indent) + "\n";
}

void DecoratorLines::writeMark(const Group& group, const Terms& terms)
{
    const auto& [form, effect, reason] = group;
    std::vector<CallArgument> arguments;
    if (!terms.empty())
        arguments.push_back({conditionText(terms, 0)});
    arguments.push_back(
        {(form == Form::PytestMark ? "reason=" : "") + m_terms.python().string(reason)});
    if (form == Form::PytestMark) {
        if (effect == Effect::XFail)
            arguments.push_back({"strict=True"});
        write(m_terms.imported("pytest") + ".mark."
                  + (effect == Effect::XFail ? "xfail"
                     : terms.empty()         ? "skip"
                                             : "skipif"),
              arguments);
    } else if (effect == Effect::Skip) {
        write(m_terms.imported("unittest", terms.empty() ? "skip" : "skipIf"), arguments);
    } else {
        m_lines.insert("@" + m_terms.imported("unittest", "expectedFailure") + "  "
                       + m_terms.python().comment(reason));
    }
}

void DecoratorLines::writeDecorateIf(const Group& group, const Terms& terms)
{
    const auto& [form, effect, reason] = group;
    const std::string lambda = "lambda params: ";
    const auto decorator = effect == Effect::Skip
                               ? CallArgument{m_terms.imported("unittest", "skip") + "("
                                              + m_terms.python().string(reason) + ")"}
                               : CallArgument{m_terms.imported("unittest", "expectedFailure"),
                                              m_terms.python().comment(reason)};
    write(m_terms.imported(testUtilitiesModule, "decorateIf"),
          {decorator, {lambda + conditionText(terms, lambda.size())}});
}

void DecoratorLines::write(const std::string& callee, const std::vector<CallArgument>& arguments)
{
    m_lines.insert(callText("@" + callee, arguments, m_indent.size(), m_step));
}

std::string DecoratorLines::conditionText(const Terms& terms, std::size_t before) const
{
    return conjunctionText(
        terms,
        longestLine - std::min(m_indent.size() + m_step.size() + before + 1, longestLine / 2),
        m_step);
}

} // namespace crosshatch
