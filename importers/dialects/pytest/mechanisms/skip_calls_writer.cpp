#include "importers/dialects/pytest/writing/term_writer.h"
#include "models/domain/text.h"
#include "models/patch/test_places.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

using python::Node;

/// The `def` that the call goes into; null if it is not there, or has its body on its own line.
const Node* functionToGuard(const Target& target, const DecoratedPlace& place, SyntaxTrees& syntax)
{
    const Node* function = &syntax.nodeAt(place.location);
    if (target.failedInClassSetUp) {
        const auto& members = function->child("body")->children;
        const auto found = std::ranges::find_if(members, [](const Node& member) {
            const auto name = undecorated(member).textOf("name");
            return name == "setUpClass" || name == "setup_class";
        });
        function = found == members.end() ? nullptr : &undecorated(*found);
    }
    const Node* first = function ? firstStatementOf(*function) : nullptr;
    return first && startsLine(place.location.file->text, first->begin) ? function : nullptr;
}

class GuardWriter {
public:
    GuardWriter(const DecoratedPlace& place, const Node& function, Draft& draft,
                SyntaxTrees& syntax)
        : m_file(place.location.file),
          m_function(function),
          m_draft(draft),
          m_terms(place.module, static_cast<std::uint32_t>(place.location.file->text.size()), draft,
                  syntax),
          m_step(indentStep(place.location.file->text)),
          m_self(takesParameter(function, "cls") ? "cls" : "self")
    {
        const NodePath path = syntax.pathTo(place.location);
        const auto owner = std::find_if(path.rbegin(), path.rend(), [](const Node* node) {
            return node->type == "class_definition";
        });
        m_owner = owner == path.rend() ? std::string_view() : (*owner)->text;
    }

    bool add(const Target& target)
    {
        // unittest has no way to expect a failure from inside a test, and gives no fixtures.
        if (target.effect == Effect::XFail && !target.name.ends_with(']'))
            return false;
        Terms terms = m_terms.flags(target);
        const bool namesTest = target.attempt > 0;
        if (!addDevice(target, terms))
            return false;
        if (namesTest && target.test->function->inherited && isMethod())
            addName(terms, "type(" + m_self + ").__name__", target.nameForm.className);
        if (!target.failedInClassSetUp && (namesTest || !target.coversDevice)
            && !addArguments(target, terms))
            return false;
        const bool isUnittest =
            isMethod() && !target.name.ends_with(']')
            && (target.test->function->inherited || contains(firstLine(m_owner), "("));
        m_conditions[callOf(target, isUnittest)].push_back(std::move(terms));
        return true;
    }

    std::string text(const std::string& indent) const
    {
        std::string code;
        for (const auto& [call, alternatives] : m_conditions) {
            for (const Terms& terms : mergeAlternatives(alternatives)) {
                const auto condition = conjunctionText(
                    terms, longestLine - std::min<std::size_t>(indent.size() + 4, 44), m_step);
                const auto wrapped = contains(condition, "\n")
                                         ? "(\n" + m_step + indented(condition, m_step) + "\n)"
                                         : condition;
                code += terms.empty()
                            ? call + "\n"
                            : "if " + wrapped + ":\n" + m_step + indented(call, m_step) + "\n";
            }
        }
        return indent + indented(code, indent);
    }

private:
    bool isMethod() const { return takesParameter(m_function, m_self); }

    void addName(Terms& terms, std::string expression, const std::string& name)
    {
        terms.push_back({std::move(expression), {m_terms.python().string(name)}});
        m_draft.hasRunTimeCondition = m_draft.asksForTest = true;
    }

    /// pytest's fixture, which the test is given if it lacks it.
    std::string request()
    {
        const Node& parameters = *m_function.child("parameters");
        if (!takesParameter(m_function, "request") && m_draft.edits.empty()) {
            m_draft.edits.push_back(
                isMethod() ? insertion(m_file, parameters.children.front().end(), ", request")
                           : insertion(m_file, parameters.begin + 1,
                                       parameters.children.empty() ? "request" : "request, "));
        }
        return "request";
    }

    bool addDevice(const Target& target, Terms& terms)
    {
        if (auto term = isMethod() && !target.device.empty()
                            ? m_terms.deviceAttribute(target, m_self, m_owner)
                            : std::nullopt) {
            terms.push_back(std::move(*term));
            return true;
        }
        if (target.test->deviceGeneric)
            return target.attempt > 0;
        if (takesParameter(m_function, "device") && !target.device.empty()) {
            // A fixture may give a string or an object.
            terms.push_back(
                {"str(device)", {m_terms.python().string(target.device)}, Term::Kind::StartsWith});
            m_draft.hasRunTimeCondition = true;
            return true;
        }
        auto term = m_terms.deviceVariable(target);
        if (!term && !(target.coversAllDevices && target.failsOnCpuToo))
            term = m_terms.machine(target);
        if (term)
            terms.push_back(*term);
        return term || target.coversAllDevices || target.failsOnCpuToo;
    }

    bool addArguments(const Target& target, Terms& terms)
    {
        const auto arguments = target.attempt == 0 ? m_terms.arguments(target) : std::nullopt;
        if (arguments)
            std::ranges::copy(*arguments, std::back_inserter(terms));
        else if (isMethod() && target.name != target.test->function->name
                 && !target.name.ends_with(']'))
            addName(terms, "self._testMethodName", target.name);
        else if (target.name.ends_with(']'))
            addName(terms, request() + ".node.name", target.name);
        else
            return target.name == target.test->function->name;
        return true;
    }

    std::string callOf(const Target& target, bool isUnittest)
    {
        const auto reason = "(" + m_terms.python().string(target.reason) + ")";
        if (target.effect == Effect::XFail) {
            const auto mark =
                callText(m_terms.imported("pytest") + ".mark.xfail",
                         {{"reason=" + m_terms.python().string(target.reason)}, {"strict=True"}},
                         4 * m_step.size(), m_step);
            const auto call = request() + ".applymarker(";
            return call.size() + mark.size() + 3 * m_step.size() < longestLine
                       ? call + mark + ")"
                       : call + "\n" + m_step + indented(mark, m_step) + "\n)";
        }
        if (!isUnittest)
            return m_terms.imported("pytest") + ".skip" + reason;
        return (target.failedInClassSetUp ? "raise " + m_terms.imported("unittest", "SkipTest")
                                          : "self.skipTest")
               + reason;
    }

    SourceFilePtr m_file;
    const Node& m_function;
    Draft& m_draft;
    TermWriter m_terms;
    std::string m_step;
    std::string m_self;
    std::string_view m_owner;
    std::map<std::string, std::vector<Terms>> m_conditions;
};

std::vector<Silencing> writeSkipCalls(const Targets& targets, const StyleContext& context)
{
    Silencings byPlace;
    for (const Target* target : targets) {
        // A second attempt goes by the reported names.
        const auto place = placeToDecorate(*target);
        if (place && target->attempt < 2 && (target->failedInClassSetUp || !target->failedInSetUp)
            && functionToGuard(*target, *place, context.syntax))
            byPlace.add(*target, "call " + place->key);
    }
    auto all = byPlace.take();
    for (auto& [draft, own] : all) {
        const DecoratedPlace place = *placeToDecorate(*own.front());
        const auto& file = place.location.file;
        const Node& function = *functionToGuard(*own.front(), place, context.syntax);
        GuardWriter writer(place, function, draft, context.syntax);
        std::erase_if(own, [&](const Target* target) {
            Target byName = *target;
            byName.attempt = 1;
            return !writer.add(*target) && !writer.add(byName);
        });
        const auto first = firstStatementOf(function)->begin;
        draft.edits.push_back(insertion(file, headingStart(file->text, first),
                                        writer.text(indentAt(file->text, first))));
        draft.description = describeSilencing(place.name, own);
    }
    std::erase_if(all, [](const Silencing& one) { return one.targets.empty(); });
    return all;
}

} // namespace

/// A guarded `skipTest` or `applymarker` at the top of the test, or `SkipTest` in `setUpClass`.
extern const Style callStyle{"call", writeSkipCalls, Style::Rank::Source};

} // namespace crosshatch
