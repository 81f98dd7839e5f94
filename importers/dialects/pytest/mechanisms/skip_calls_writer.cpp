#include "importers/dialects/pytest/writing/test_body.h"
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
    return function && TestBody::hasRoom(*function, *place.location.file) ? function : nullptr;
}

class GuardWriter {
public:
    GuardWriter(const DecoratedPlace& place, const Node& function, Draft& draft,
                const StyleContext& context)
        : m_body(place.module, function, draft, context.syntax), m_terms(m_body.terms())
    {
        m_terms.consult(context);
        for (const Node* node : context.syntax.pathTo(place.location))
            m_owner = node->type == "class_definition" ? node->text : m_owner;
    }

    bool add(const Target& target)
    {
        // unittest has no way to expect a failure from inside a test, and gives no fixtures.
        if (target.effect == Effect::XFail && (target.isTestCase || target.hasSubtests))
            return false;
        Terms terms = m_terms.flags(target);
        if (auto owner = target.sharesDef ? m_body.classOf(target) : std::nullopt)
            terms.push_back(std::move(*owner));
        if (target.failedInClassSetUp ? !addDevice(target, terms)
                                      : !addValues(target, terms) && !addName(target, terms))
            return false;
        m_conditions[callOf(target)].push_back(std::move(terms));
        return true;
    }

    void write()
    {
        std::string lines;
        for (const auto& [call, alternatives] : m_conditions) {
            for (const Terms& terms : mergeAlternatives(alternatives))
                lines += m_body.guarded(terms, call);
        }
        m_body.begin(lines);
    }

private:
    bool addDevice(const Target& target, Terms& terms)
    {
        auto term = target.nameForm.parameter || m_body.self().empty() || target.device.empty()
                        ? std::nullopt
                        : m_terms.deviceAttribute(target, m_body.self(), m_owner);
        if (!term && !target.test->deviceGeneric)
            term = m_terms.deviceArgument(target);
        if (!term && (target.test->deviceGeneric || target.nameForm.parameter))
            return false;
        if (!term)
            term = m_terms.deviceVariable(target);
        if (!term && !(target.coversAllDevices && target.failsOnCpuToo))
            term = m_terms.machine(target);
        if (term && std::ranges::count(terms, *term) == 0)
            terms.push_back(*term);
        return term || !target.runsElsewhere || target.failsOnCpuToo;
    }

    bool addValues(const Target& target, Terms& terms)
    {
        // A second attempt goes by the reported name.
        const auto arguments = target.attempt > 0    ? std::nullopt
                               : target.coversDevice ? Terms()
                                                     : m_terms.arguments(target);
        const auto isDevice = [&](const Term& term) {
            return term.values
                   == std::vector{m_terms.python().string(target.nameForm.parameter.name)};
        };
        if (!arguments || (std::ranges::none_of(*arguments, isDevice) && !addDevice(target, terms)))
            return false;
        std::ranges::copy(*arguments, std::back_inserter(terms));
        return true;
    }

    bool addName(const Target& target, Terms& terms)
    {
        // The name or the class of such a test holds its device.
        const bool tellsDevice = target.nameForm.parameter || target.test->deviceGeneric;
        if (!tellsDevice && !addDevice(target, terms))
            return false;
        if (target.name == target.test->function->name)
            return true;
        const auto name = m_body.nameOf(target);
        if (name)
            terms.push_back(*name);
        return name.has_value();
    }

    std::string callOf(const Target& target)
    {
        const auto reason = m_terms.python().string(target.reason);
        if (target.effect != Effect::XFail)
            return m_body.skip(target, reason);
        const auto step = indentStep(m_terms.module()->file->text);
        return m_body.applying(
            callText(m_terms.imported("pytest") + ".mark.xfail",
                     {{"reason=" + reason}, {target.mayPass ? "strict=False" : "strict=True"}},
                     4 * step.size(), step));
    }

    TestBody m_body;
    TermWriter& m_terms;
    std::string_view m_owner;
    std::map<std::string, std::vector<Terms>> m_conditions;
};

std::vector<Silencing> writeSkipCalls(const Targets& targets, const StyleContext& context)
{
    Silencings byPlace;
    for (const Target* target : targets) {
        const auto place = placeToDecorate(*target, context.syntax);
        if (place && target->attempt < 2 && (target->failedInClassSetUp || !target->failedInSetUp)
            && functionToGuard(*target, *place, context.syntax))
            byPlace.add(*target, "call " + place->key);
    }
    auto all = byPlace.take();
    for (auto& [draft, own] : all) {
        const DecoratedPlace place = *placeToDecorate(*own.front(), context.syntax);
        GuardWriter writer(place, *functionToGuard(*own.front(), place, context.syntax), draft,
                           context);
        std::erase_if(own, [&](const Target* target) { return !writer.add(*target); });
        writer.write();
        draft.description = describeSilencing(place.name, own);
    }
    std::erase_if(all, [](const Silencing& one) { return one.targets.empty(); });
    return all;
}

} // namespace

/// A guarded `skipTest` or `applymarker` at the top of the test, or `SkipTest` in `setUpClass`.
extern const Style callStyle{"call", writeSkipCalls, Style::Rank::Source};

} // namespace crosshatch
