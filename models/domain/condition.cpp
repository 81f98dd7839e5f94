#include "models/domain/condition.h"

#include "models/domain/text.h"

#include <algorithm>
#include <charconv>
#include <optional>

namespace crosshatch {
namespace {

std::optional<double> numberIn(std::string_view text)
{
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                    : std::nullopt;
}

} // namespace

Condition Condition::constant(Truth truth)
{
    Condition condition;
    condition.m_constant = truth;
    return condition;
}

Condition Condition::is(std::string factName, std::vector<std::string> values)
{
    Condition condition;
    condition.m_kind = Kind::Is;
    condition.m_fact = std::move(factName);
    condition.m_values = std::move(values);
    return condition;
}

Condition Condition::idHas(std::vector<std::string> values)
{
    Condition condition = is(fact::caseId, std::move(values));
    condition.m_kind = Kind::HasPart;
    return condition;
}

Condition Condition::above(std::string factName, std::string bound)
{
    Condition condition = is(std::move(factName), {std::move(bound)});
    condition.m_kind = Kind::Above;
    return condition;
}

Condition Condition::below(std::string factName, std::string bound)
{
    Condition condition = above(std::move(factName), std::move(bound));
    condition.m_kind = Kind::Below;
    return condition;
}

Condition operator!(Condition operand)
{
    if (operand.isConstant(Truth::Unknown))
        return operand;
    if (operand.m_kind == Condition::Kind::Constant)
        return Condition::constant(operand.isNever() ? Truth::Yes : Truth::No);
    if (operand.m_kind == Condition::Kind::Not)
        return std::move(operand.m_operands[0]);
    Condition condition;
    condition.m_kind = Condition::Kind::Not;
    condition.m_operands.push_back(std::move(operand));
    return condition;
}

Condition operator&&(Condition left, Condition right)
{
    if (left.isConstant(Truth::Yes) || right.isNever())
        return right;
    if (right.isConstant(Truth::Yes) || left.isNever()
        || (left.isConstant(Truth::Unknown) && right.isConstant(Truth::Unknown)))
        return left;
    Condition condition;
    condition.m_kind = Condition::Kind::And;
    condition.m_operands.push_back(std::move(left));
    condition.m_operands.push_back(std::move(right));
    return condition;
}

Condition operator||(Condition left, Condition right)
{
    return !(!std::move(left) && !std::move(right));
}

Truth Condition::evaluate(const Facts& facts) const
{
    switch (m_kind) {
    case Kind::Constant:
        return m_constant;
    case Kind::Is: {
        const auto known = facts.find(m_fact);
        if (known == facts.end())
            return Truth::Unknown;
        return std::ranges::count(m_values, known->second) > 0 ? Truth::Yes : Truth::No;
    }
    case Kind::HasPart: {
        const auto known = facts.find(m_fact);
        if (known == facts.end())
            return Truth::Unknown;
        const auto id = "-" + known->second + "-";
        const auto isPart = [&](const std::string& value) {
            return contains(id, "-" + value + "-") || contains(id, "-" + value + ".");
        };
        return std::ranges::any_of(m_values, isPart) ? Truth::Yes : Truth::No;
    }
    case Kind::Above:
    case Kind::Below: {
        const auto known = facts.find(m_fact);
        const auto value = known == facts.end() ? std::nullopt : numberIn(known->second);
        const auto bound = numberIn(m_values[0]);
        if (!value || !bound)
            return Truth::Unknown;
        return (m_kind == Kind::Above ? *value > *bound : *value < *bound) ? Truth::Yes : Truth::No;
    }
    case Kind::Not: {
        const Truth operand = m_operands[0].evaluate(facts);
        if (operand == Truth::Unknown)
            return operand;
        return operand == Truth::Yes ? Truth::No : Truth::Yes;
    }
    case Kind::And:
        return std::min(m_operands[0].evaluate(facts), m_operands[1].evaluate(facts));
    }
    return Truth::Unknown;
}

bool Condition::implies(const Condition& other) const
{
    constexpr std::size_t mostCases = 4096;
    Mentions mentions;
    addMentions(mentions);
    other.addMentions(mentions);
    std::size_t cases = 1;
    for (auto& [name, values] : mentions) {
        values.emplace_back("<any other>");
        cases *= values.size();
        if (cases > mostCases)
            return false;
    }
    Facts facts;
    for (std::size_t number = 0; number < cases; ++number) {
        std::size_t digits = number;
        for (const auto& [name, values] : mentions) {
            facts[name] = values[digits % values.size()];
            digits /= values.size();
        }
        if (evaluate(facts) != Truth::No && other.evaluate(facts) != Truth::Yes)
            return false;
    }
    return true;
}

void Condition::addMentions(Mentions& mentions) const
{
    if (m_kind == Kind::Is) {
        auto& known = mentions[m_fact];
        for (const std::string& value : m_values) {
            if (std::ranges::count(known, value) == 0)
                known.push_back(value);
        }
    }
    for (const Condition& operand : m_operands)
        operand.addMentions(mentions);
}

} // namespace crosshatch
