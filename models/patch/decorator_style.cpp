#include "models/patch/decorator_style.h"

#include "models/domain/backend.h"
#include "models/domain/text.h"
#include "models/patch/python_text.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

/// The line length of PyTorch's formatter.
constexpr std::size_t longestLine = 88;

/// `decorateIf` acts only where PyTorch generates the tests, and sees only the arguments they take.
bool suitsDecorateIf(const GeneratedTest& test)
{
    if (!test.deviceGeneric)
        return !test.function->parametrizers.empty();
    return test.function->takesDevice && !test.function->inherited;
}

std::string skipIfHelper(std::string_view device)
{
    if (device == "lazy" || device == "meta")
        return device == "lazy" ? "skipLazyIf" : "skipMetaIf";
    if (device == "mtia")
        return "";
    return "skip" + uppered(std::ranges::count(inTreeDevices, device) > 0 ? device : privateUse)
           + "If";
}

/// Writes the decorators of one `def` or `class`.
class Writer {
public:
    Writer(std::shared_ptr<const ModuleOutline> module, Location place, const std::string& reason)
        : m_module(std::move(module)),
          m_place(std::move(place)),
          m_python(*m_place.file),
          m_indent(indentAt(m_place.file->text, m_place.begin)),
          m_reason(reason)
    {
    }

    /// False if no decorator of this form can single the target out.
    bool addDeviceSkip(const Target& target)
    {
        const auto helper = skipIfHelper(target.test.factOr(fact::device));
        if (!target.test.deviceGeneric || target.effect != Effect::Skip || !target.coversDevice
            || helper.empty())
            return false;
        add(imported(deviceTypeModule, helper), {"True", m_python.string(m_reason)});
        return true;
    }

    bool addPlainMark(const Target& target)
    {
        const auto condition = onDevice(target);
        if (target.test.deviceGeneric || !condition
            || !(target.coversDevice || target.failedInClassSetUp))
            return false;
        const auto reason = m_python.string(m_reason);
        if (target.effect == Effect::Skip && condition->empty())
            add(imported("unittest") + ".skip", {reason});
        else if (target.effect == Effect::Skip)
            add(imported("unittest") + ".skipIf", {*condition, reason});
        else if (condition->empty())
            m_lines.insert("@" + imported("unittest") + ".expectedFailure  "
                           + m_python.comment(m_reason));
        else
            add(imported("pytest") + ".mark.xfail",
                {*condition, "reason=" + reason, "strict=True"});
        return true;
    }

    bool addDecorateIf(const Target& target)
    {
        const auto device = onDevice(target);
        if (!suitsDecorateIf(target.test) || !device)
            return false;
        auto terms = target.coversDevice ? std::vector<Term>() : termsOf(target.test);
        std::vector<std::string> fixed;
        if (!device->empty())
            fixed.push_back(*device);
        const Term last = terms.empty() ? Term{} : terms.back();
        for (std::size_t at = 0; at + 1 < terms.size(); ++at)
            fixed.push_back(terms[at].first + " == " + terms[at].second);
        m_predicates[{target.effect, fixed, last.first}].insert(last.second);
        return true;
    }

    Proposal finish()
    {
        for (const auto& [key, values] : m_predicates)
            writeDecorateIf(std::get<0>(key), std::get<1>(key), std::get<2>(key), values);
        const auto text = m_indent + joined(m_lines, "\n" + m_indent) + "\n";
        m_proposal.edits.push_back(
            {m_place.file, lineStart(m_place.file->text, m_place.begin), text});
        return std::move(m_proposal);
    }

private:
    /// An expression, and the value that it must have.
    using Term = std::pair<std::string, std::string>;

    std::string imported(const std::string& module, const std::string& member = "")
    {
        return nameIn(m_module, module, member, m_proposal.imports);
    }

    std::string argument(std::string_view name) const
    {
        return "params[" + m_python.string(name) + "]";
    }

    /// Empty if no condition is needed; nothing if one is, and cannot be written.
    std::optional<std::string> onDevice(const Target& target) const
    {
        const auto device = m_python.string(target.test.factOr(fact::device));
        if (target.test.deviceGeneric)
            return argument("device") + ".startswith(" + device + ")";
        if (!m_module->deviceVariable.empty() && m_module->deviceVariableAt < m_place.begin
            && target.test.facts.contains(fact::moduleDevice))
            return m_module->deviceVariable + " == " + device;
        return target.coversAllDevices ? std::optional<std::string>("") : std::nullopt;
    }

    std::vector<Term> termsOf(const GeneratedTest& test)
    {
        std::vector<Term> terms;
        if (const auto dtype = test.factOr(fact::dtype); !dtype.empty())
            terms.emplace_back(argument("dtype"), imported("torch") + "." + std::string(dtype));
        for (const Choice* choice : test.choices) {
            for (const Parameter& parameter : choice->parameters) {
                if (parameter.literal.starts_with("torch."))
                    terms.emplace_back(argument(parameter.name),
                                       imported("torch") + "." + parameter.value);
                else if (!parameter.literal.empty() && !contains(parameter.literal, "\n"))
                    terms.emplace_back(argument(parameter.name), parameter.literal);
            }
        }
        if (const auto op = test.factOr(fact::op); !op.empty())
            terms.emplace_back(argument("op") + ".formatted_name", m_python.string(op));
        return terms;
    }

    void writeDecorateIf(Effect effect, std::vector<std::string> tests, const std::string& varying,
                         const std::set<std::string>& values)
    {
        const auto nextLine = "\n" + m_indent + "    ";
        if (!varying.empty() && values.size() == 1)
            tests.push_back(varying + " == " + *values.begin());
        else if (!varying.empty() && values.size() <= 3)
            tests.push_back(varying + " in (" + joined(values, ", ") + ")");
        else if (!varying.empty())
            tests.push_back(varying + " in (" + nextLine + "    "
                            + joined(values, "," + nextLine + "    ") + "," + nextLine + ")");
        const auto unittest = imported("unittest");
        add(imported(testUtilitiesModule, "decorateIf"),
            {effect == Effect::Skip ? unittest + ".skip(" + m_python.string(m_reason) + ")"
                                    : unittest + ".expectedFailure",
             "lambda params: " + (tests.empty() ? "True" : joined(tests, nextLine + "and "))},
            effect == Effect::Skip ? "" : m_python.comment(m_reason) + "\n" + m_indent);
    }

    void add(const std::string& callee, const std::vector<std::string>& arguments,
             const std::string& above = "")
    {
        auto line = "@" + callee + "(" + joined(arguments, ", ") + ")";
        if (m_indent.size() + line.size() > longestLine || contains(line, "\n")) {
            const auto nextLine = "\n" + m_indent + "    ";
            line = "@" + callee + "(" + nextLine + joined(arguments, "," + nextLine) + ",\n"
                   + m_indent + ")";
        }
        m_lines.insert(above + line);
    }

    std::shared_ptr<const ModuleOutline> m_module;
    Location m_place;
    PythonText m_python;
    std::string m_indent;
    const std::string& m_reason;
    Proposal m_proposal;
    std::set<std::string> m_lines;
    /// Targets that differ only in their last term share a decorator.
    std::map<std::tuple<Effect, std::vector<std::string>, std::string>, std::set<std::string>>
        m_predicates;
};

} // namespace

bool canExpectFailure(const GeneratedTest& test)
{
    return !test.deviceGeneric || suitsDecorateIf(test);
}

std::vector<Proposal> proposeDecorators(std::span<const Target> targets, const std::string& reason)
{
    const GeneratedTest& test = targets.front().test;
    const bool onClass = targets.front().failedInClassSetUp;
    const auto place = onClass ? test.testClass->location : test.function->location;
    if (!place || !place->file->inRepository)
        return {};
    Writer writer(onClass ? test.testClass->module : test.function->module, *place, reason);
    for (const Target& target : targets) {
        const bool written =
            writer.addPlainMark(target)
            || (!onClass && (writer.addDeviceSkip(target) || writer.addDecorateIf(target)));
        if (!written)
            return {};
    }
    return {writer.finish()};
}

} // namespace crosshatch
