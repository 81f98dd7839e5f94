#include "importers/dialects/pytest/writing/decorator_lines.h"

#include "models/domain/text.h"
#include "models/patch/text/lines.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Whether pytest's marks are what the file uses, or all that its runner would heed.
bool prefersPytest(const ModuleOutline& module, const GeneratedTest& test)
{
    const auto& place = test.testClass->location;
    const bool hasBases = place && contains(firstLine(place->text()), "(");
    return !hasBases
           || (module.names.contains("pytest") && !contains(module.file->text, "unittest"));
}

std::string pytestMarkText(DecoratorLines& lines, const Terms& terms, Effect effect,
                           const std::string& reason)
{
    std::vector<CallArgument> arguments;
    if (!terms.empty())
        arguments.push_back({lines.conditionText(terms)});
    arguments.push_back({"reason=" + lines.terms().python().string(reason)});
    if (effect == Effect::XFail)
        arguments.push_back({"strict=True"});
    const char* mark = effect == Effect::XFail ? "xfail" : terms.empty() ? "skip" : "skipif";
    return lines.call(lines.terms().imported("pytest") + ".mark." + mark, arguments);
}

std::string unittestMarkText(DecoratorLines& lines, const Terms& terms, Effect effect,
                             const std::string& reason)
{
    TermWriter& writer = lines.terms();
    if (effect != Effect::Skip)
        return "@" + writer.imported("unittest", "expectedFailure") + "  "
               + writer.python().comment(reason);
    const CallArgument why{writer.python().string(reason)};
    return terms.empty() ? lines.call(writer.imported("unittest", "skip"), {why})
                         : lines.call(writer.imported("unittest", "skipIf"),
                                      {{lines.conditionText(terms)}, why});
}

} // namespace

DecoratorLines::DecoratorLines(const std::shared_ptr<const ModuleOutline>& module, std::uint32_t at,
                               std::string indent, Draft& draft, SyntaxTrees& syntax)
    : m_terms(module, at, draft, syntax),
      m_indent(std::move(indent)),
      m_step(indentStep(module->file->text))
{
}

bool DecoratorLines::addBest(const Target& target)
{
    if (target.failedInClassSetUp)
        return addMark(target);
    constexpr auto writing = &Dialect::decoratorWriting;
    if (firstAnswerOf<writing, &DecoratorWriting::addPreferred>(*this, target))
        return true;
    return target.attempt == 0
           && (addMark(target)
               || firstAnswerOf<writing, &DecoratorWriting::addFallback>(*this, target));
}

bool DecoratorLines::addMark(const Target& target)
{
    const auto terms =
        target.coversDevice || target.failedInClassSetUp ? m_terms.run(target) : std::nullopt;
    if (!terms)
        return false;
    const bool needsPytest = prefersPytest(*m_terms.module(), *target.test)
                             || (target.effect == Effect::XFail && !terms->empty());
    if (needsPytest && target.effect == Effect::XFail && target.hasSubtests)
        return false;
    add(needsPytest ? pytestMarkText : unittestMarkText, target, *terms);
    return true;
}

void DecoratorLines::addCaseMark(const Target& target, bool namesDevice)
{
    add(pytestMarkText, target, namesDevice ? Terms() : m_terms.run(target).value_or(Terms()));
}

void DecoratorLines::add(Form form, const Target& target, Terms terms)
{
    const std::tuple key(form, target.effect, target.reason);
    auto group = std::ranges::find_if(m_groups, [&](const Group& one) { return one.key == key; });
    if (group == m_groups.end())
        group = m_groups.insert(group, Group{key});
    group->alternatives.push_back(std::move(terms));
}

const std::set<std::string>& DecoratorLines::decorators()
{
    for (const auto& [key, alternatives] : m_groups) {
        const auto& [form, effect, reason] = key;
        for (const Terms& terms : mergeAlternatives(alternatives))
            addLine(form(*this, terms, effect, reason));
    }
    return m_lines;
}

std::string DecoratorLines::text()
{
    return decorators().empty() ? "" : m_indent + indented(joined(m_lines, "\n"), m_indent) + "\n";
}

std::string DecoratorLines::call(const std::string& callee,
                                 const std::vector<CallArgument>& arguments) const
{
    return callText("@" + callee, arguments, m_indent.size(), m_step);
}

std::string DecoratorLines::conditionText(const Terms& terms, std::size_t before) const
{
    return conjunctionText(
        terms,
        longestLine - std::min(m_indent.size() + m_step.size() + before + 1, longestLine / 2),
        m_step);
}

} // namespace crosshatch
