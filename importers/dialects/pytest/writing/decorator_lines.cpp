#include "importers/dialects/pytest/writing/decorator_lines.h"

#include "models/domain/text.h"
#include "models/patch/text/lines.h"
#include "models/suite/backend.h"
#include "models/suite/first_answer.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string pytestMarkText(DecoratorLines& lines, const Terms& terms, Effect effect,
                           const std::string& reason)
{
    std::vector<CallArgument> arguments;
    if (!terms.empty())
        arguments.push_back({lines.conditionText(terms)});
    arguments.push_back({"reason=" + lines.terms().python().string(reason)});
    if (effect == Effect::XFail)
        arguments.push_back({lines.mayPass() ? "strict=False" : "strict=True"});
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
    // They go by the backend alone, so they cannot tell the columns of one backend apart.
    const auto isOfBackend = [](const RunFlag& flag) {
        return flag.isSet && !flag.backend.empty();
    };
    if (target.attempt == 0 && target.coversDevice && !target.test->deviceGeneric
        && std::ranges::all_of(target.flags, isOfBackend)
        && (addOwnMark(target) || addOwnDecorator(target)))
        return true;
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
    // unittest's runner ignores marks, so a class that it can run gets them only if it has some.
    const auto says = [&](const char* word) {
        return m_terms.syntax().mentions(m_terms.module()->file, word);
    };
    const bool needsMark = target.effect == Effect::XFail && !terms->empty();
    const bool needsPytest =
        !target.isTestCase || (says("pytest.mark") && (needsMark || !says("unittest")));
    if (needsPytest ? target.effect == Effect::XFail && target.hasSubtests : needsMark)
        return false;
    add(needsPytest ? pytestMarkText : unittestMarkText, target, *terms);
    return true;
}

void DecoratorLines::addCaseMark(const Target& target, bool namesDevice)
{
    if (namesDevice)
        add(pytestMarkText, target, m_terms.flags(target));
    else if (!target.flags.empty() || !addOwnMark(target))
        add(pytestMarkText, target, m_terms.run(target).value_or(Terms()));
}

bool DecoratorLines::addOwnMark(const Target& target)
{
    const auto& module = *m_terms.module();
    const auto mark = backendMarkFor(target, module, m_terms.syntax());
    if (!mark)
        return false;
    const bool hasAlias =
        m_terms.syntax().isBoundAt(module.file, mark->name, m_terms.at())
        && m_terms.syntax().mentions(module.file, mark->name + " = pytest.mark." + mark->name);
    const PythonText& python = m_terms.python();
    std::vector<CallArgument> arguments{{python.string(mark->backend)}};
    if (mark->takesReason)
        arguments.push_back({"reason=" + python.string(target.reason)});
    else
        arguments.back().comment = python.comment(target.reason);
    addLine(call(hasAlias ? mark->name : m_terms.imported("pytest") + ".mark." + mark->name,
                 arguments));
    // The reader cannot always tell one machine from another.
    if (!target.nameForm.parameter)
        m_terms.draft().hasRunTimeCondition = true;
    return true;
}

bool DecoratorLines::addOwnDecorator(const Target& target)
{
    const auto backend = backendOf(target.column);
    if (target.effect != Effect::Skip || target.nameForm.parameter || !isKnownBackend(backend)
        || m_terms.idiom().decorator.empty())
        return false;
    const PythonText& python = m_terms.python();
    addLine("@" + m_terms.idiom().decorator + "(" + python.string(backend) + ")  "
            + python.comment(target.reason));
    m_terms.draft().hasRunTimeCondition = true;
    return true;
}

void DecoratorLines::add(Form form, const Target& target, Terms terms)
{
    m_mayPass = m_mayPass || target.mayPass;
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
