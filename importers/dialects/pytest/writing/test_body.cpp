#include "importers/dialects/pytest/writing/test_body.h"

#include "models/domain/python_literals.h"
#include "models/domain/text.h"
#include "models/patch/text/lines.h"

#include <algorithm>
#include <utility>

namespace crosshatch {

using python::Node;

namespace {

/// For code that was laid out here, where a bracket indents what it holds.
bool breaksOutsideBrackets(std::string_view code)
{
    const auto lines = split(code, "\n");
    return lines.size() > 1
           && (!lines[0].ends_with('(')
               || std::any_of(lines.begin() + 1, lines.end(),
                              [](auto line) { return !isSpace(line[0]) && line[0] != ')'; }));
}

} // namespace

TestBody::TestBody(const std::shared_ptr<const ModuleOutline>& module, const Node& function,
                   Draft& draft, SyntaxTrees& syntax)
    : m_file(module->file),
      m_function(function),
      m_terms(module, static_cast<std::uint32_t>(m_file->text.size()), draft, syntax),
      m_step(indentStep(m_file->text)),
      m_self(takesParameter(function, "cls")    ? "cls"
             : takesParameter(function, "self") ? "self"
                                                : ""),
      m_hasRequest(takesParameter(function, "request"))
{
    // A test may call a parameter of its own `cls`.
    if (const auto& all = function.child("parameters")->children; !m_self.empty())
        m_self = all.front().text == "self" || all.front().text == "cls" ? all.front().text : "";
}

bool TestBody::hasRoom(const Node& function, const SourceFile& file)
{
    const Node* first = firstStatementOf(function);
    return first && startsLine(file.text, first->begin);
}

std::string TestBody::request()
{
    if (std::exchange(m_hasRequest, true))
        return "request";
    const Node& parameters = *m_function.child("parameters");
    const auto& all = parameters.children;
    auto after = all.begin() + (m_self.empty() ? 0 : 1);
    // `mock.patch` fills the first parameters.
    if (std::ranges::any_of(decoratorsAt(locate(m_function, m_file), m_terms.syntax()),
                            [](const Node* one) { return contains(one->text, "patch"); }))
        after = std::find_if(after, all.end(), [](const Node& one) {
            return one.type != "identifier" && one.type != "typed_parameter";
        });
    m_terms.draft().edits.push_back(
        after != all.begin()
            ? insertion(m_file, std::prev(after)->end(), ", request")
            : insertion(m_file, parameters.begin + 1, all.empty() ? "request" : "request, "));
    return "request";
}

std::optional<Term> TestBody::nameOf(const Target& target)
{
    const bool isTheTest = m_function.begin == target.test->function->location.begin;
    if (target.isTestCase ? m_self != "self" : !isTheTest || !target.name.ends_with(']'))
        return std::nullopt;
    m_terms.draft().hasRunTimeCondition = m_terms.draft().asksForTest = true;
    return Term{target.isTestCase ? "self._testMethodName" : request() + ".node.name",
                {m_terms.python().string(target.name)}};
}

std::optional<Term> TestBody::classOf(const Target& target)
{
    if (m_self.empty())
        return std::nullopt;
    Draft& draft = m_terms.draft();
    draft.hasRunTimeCondition = draft.asksForTest = draft.asksForClass = true;
    return Term{m_self == "cls" ? "cls.__name__" : "type(self).__name__",
                {m_terms.python().string(target.nameForm.className)}};
}

std::string TestBody::skip(const Target& target, const std::string& reason)
{
    const auto callee = !target.isTestCase ? m_terms.imported("pytest") + ".skip"
                        : m_self == "self" ? "self.skipTest"
                                           : "raise " + m_terms.imported("unittest", "SkipTest");
    return callText(callee, {{reason}}, 3 * m_step.size(), m_step);
}

std::string TestBody::applying(const std::string& mark)
{
    const auto call = request() + ".applymarker(";
    return call.size() + mark.size() + 3 * m_step.size() < longestLine
               ? call + mark + ")"
               : call + "\n" + m_step + indented(mark, m_step) + "\n)";
}

std::string TestBody::guarded(const Terms& condition, const std::string& statement) const
{
    if (condition.empty())
        return statement + "\n";
    const auto indent = indentAt(m_file->text, m_function.begin).size() + m_step.size();
    const auto text =
        conjunctionText(condition, longestLine - std::min<std::size_t>(indent + 4, 44), m_step);
    const auto wrapped =
        breaksOutsideBrackets(text) ? "(\n" + m_step + indented(text, m_step) + "\n)" : text;
    return "if " + wrapped + ":\n" + m_step + indented(statement, m_step) + "\n";
}

void TestBody::begin(const std::string& lines)
{
    const auto first = firstStatementOf(m_function)->begin;
    const auto indent = indentAt(m_file->text, first);
    m_terms.draft().edits.push_back(
        insertion(m_file, headingStart(m_file->text, first), indent + indented(lines, indent)));
}

bool takesBareValues(const NodePath& path)
{
    for (auto outer = path.rbegin(); outer != path.rend(); ++outer) {
        const auto callee = afterLast((*outer)->textOf("function"), '.');
        if (callee == "fixture")
            return true;
        if (const Node* names =
                callee == "parametrize" ? argumentOf(**outer, 0, "argnames") : nullptr)
            return !contains(python::plainString(*names).value_or(","), ",");
    }
    return false;
}

} // namespace crosshatch
