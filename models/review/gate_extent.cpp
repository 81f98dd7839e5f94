#include "models/review/gate_extent.h"

#include "models/domain/text.h"
#include "models/suite/gate_devices.h"

#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <vector>

namespace crosshatch {
namespace {

constexpr const char* anyOtherValue = "<any other>";

/// Reads conditions as a cache would, which also shows the parts of ids that they ask about.
struct ConditionTerms {
    std::string spelling;
    std::map<std::string, std::set<std::string>> valuesByFact;
    /// A node's first text is its fact, and the number after that counts its values.
    std::string lastFact;
    std::size_t valuesLeft = 0;
    bool awaitsCount = false;

    void number(std::size_t value)
    {
        spelling += std::to_string(value) + ',';
        valuesLeft = awaitsCount ? value : 0;
        awaitsCount = false;
    }

    void text(std::string_view value)
    {
        spelling.append(value).push_back('\0');
        if (valuesLeft > 0) {
            --valuesLeft;
            valuesByFact[lastFact].insert({std::string(value), anyOtherValue});
        } else {
            lastFact = value;
            awaitsCount = true;
        }
    }

    /// Visits each choice of values. False if there are too many.
    bool forEachCase(const auto& visit) const
    {
        constexpr std::size_t mostCases = 20'000;
        std::size_t cases = 1;
        for (const auto& [name, values] : valuesByFact) {
            cases *= values.size();
            if (cases > mostCases)
                return false;
        }
        Facts facts;
        for (std::size_t choice = 0; choice < cases; ++choice) {
            std::size_t digits = choice;
            for (const auto& [name, values] : valuesByFact) {
                facts[name] =
                    *std::next(values.begin(), static_cast<std::ptrdiff_t>(digits % values.size()));
                digits /= values.size();
            }
            visit(facts);
        }
        return true;
    }
};

/// An expected failure still runs its test.
int strengthOf(Effect effect)
{
    return effect == Effect::XFail ? 0 : effect == Effect::SwallowedFailure ? 1 : 2;
}

} // namespace

std::string extentOf(const Gate& gate)
{
    ConditionTerms terms;
    gate.condition.write(terms);
    bool isOpen = false;
    std::map<std::string_view, std::set<std::string>> acting;
    const bool isWhole = terms.forEachCase([&](const Facts& facts) {
        const Truth applies = gate.condition.evaluate(facts);
        isOpen = isOpen || applies == Truth::Unknown;
        for (const char* name : {fact::dtype, fact::mode, fact::caseId}) {
            if (applies != Truth::No)
                acting[name].emplace(factOr(facts, name, anyOtherValue));
        }
    });
    auto extent = devicesOf(gate);
    extent = extent == "all" ? "all devices" : extent == "none" ? "no device" : extent;
    for (const auto& [name, values] : acting) {
        if (!values.contains(anyOtherValue))
            extent += " (" + joined(values, ", ") + ")";
    }
    return extent + (isOpen || !isWhole ? ", if its condition holds" : "");
}

GateShift shiftBetween(const Gate& before, const Gate& after)
{
    ConditionTerms terms;
    before.condition.write(terms);
    after.condition.write(terms);
    GateShift shift{strengthOf(after.effect) > strengthOf(before.effect),
                    strengthOf(after.effect) < strengthOf(before.effect)};
    const bool isWhole = terms.forEachCase([&](const Facts& facts) {
        const Truth then = before.condition.evaluate(facts);
        const Truth now = after.condition.evaluate(facts);
        shift.gains = shift.gains || now > then;
        shift.loses = shift.loses || now < then;
        shift.isOpen = shift.isOpen || (now == Truth::Unknown && then == Truth::Unknown);
    });
    shift.isOpen = shift.isOpen || !isWhole;
    return shift;
}

bool isSameGate(const Gate& before, const Gate& after)
{
    ConditionTerms then;
    ConditionTerms now;
    before.condition.write(then);
    after.condition.write(now);
    return before.effect == after.effect && then.spelling == now.spelling;
}

} // namespace crosshatch
