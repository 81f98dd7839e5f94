#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace crosshatch {

enum class Truth : std::uint8_t { No, Unknown, Yes };

/// What is known of one generated test, by the names below and by those of its parameters.
using Facts = std::map<std::string, std::string, std::less<>>;

inline std::string_view factOr(const Facts& facts, std::string_view name,
                               std::string_view fallback = {})
{
    const auto found = facts.find(name);
    return found == facts.end() ? fallback : found->second;
}

namespace fact {
inline constexpr const char* device = "device";
inline constexpr const char* dtype = "dtype";
/// An operator and its variant, as test names format them.
inline constexpr const char* op = "op";
/// The same as its definition has them, if that was read.
inline constexpr const char* opName = "<op name>";
inline constexpr const char* opVariant = "<op variant>";
/// The class before a device was added to it, and the `def`. No parameter can be named so.
inline constexpr const char* templateClass = "<class>";
inline constexpr const char* function = "<def>";
/// The device of the whole run, which a module's device variable is taken to hold.
inline constexpr const char* moduleDevice = "<run>";
/// The accelerator of the machine, as a suite's flags tell it, whatever the test's
/// device.
inline constexpr const char* machine = "<machine>";
/// The device of the run if it is a GPU, which a suite's variable for the GPU then holds.
inline constexpr const char* gpu = "<gpu>";
/// How the tests were run, such as under a compiler, for a column whose name says so.
inline constexpr const char* mode = "<mode>";
/// The class and the name as they were reported.
inline constexpr const char* reportedClass = "<reported class>";
inline constexpr const char* reportedName = "<reported name>";
/// What pytest put in the brackets of the name; empty without them.
inline constexpr const char* caseId = "<id>";
/// For a copy of a test: what was added to its name, and the attribute that makes it an xfail.
inline constexpr const char* copySuffix = "<copy>";
inline constexpr const char* xfailProperty = "<xfail property>";
} // namespace fact

/// When a skip site applies, as far as that can be read without running anything.
class Condition {
public:
    /// Always holds.
    Condition() = default;

    static Condition constant(Truth truth);
    static Condition is(std::string factName, std::vector<std::string> values);
    /// That one of the dash-separated parts of a case's id is among the values, or is a module
    /// within one, as "jax.numpy" is within "jax".
    static Condition idHas(std::vector<std::string> values);

    /// That a fact is a number greater, or less, than `bound`.
    static Condition above(std::string factName, std::string bound);
    static Condition below(std::string factName, std::string bound);

    friend Condition operator!(Condition operand);
    friend Condition operator&&(Condition left, Condition right);
    friend Condition operator||(Condition left, Condition right);

    Truth evaluate(const Facts& facts) const;
    bool isNever() const { return isConstant(Truth::No); }
    /// Whether `other` surely holds wherever this may hold. False if that is too much to try.
    bool implies(const Condition& other) const;

    using Mentions = std::map<std::string, std::vector<std::string>, std::less<>>;
    /// Adds the facts that it asks about, with the values that it compares them to.
    void addMentions(Mentions& mentions) const;

    /// For caches. A stream has `number()` and `text()`.
    template <typename Writer>
    void write(Writer& writer) const
    {
        writer.number(static_cast<unsigned>(m_kind));
        writer.number(static_cast<unsigned>(m_constant));
        writer.text(m_fact);
        writer.number(m_values.size());
        for (const std::string& value : m_values)
            writer.text(value);
        for (const Condition& operand : m_operands)
            operand.write(writer);
    }

    template <typename Reader>
    static Condition read(Reader& reader)
    {
        Condition condition;
        condition.m_kind = static_cast<Kind>(reader.number());
        condition.m_constant = static_cast<Truth>(reader.number());
        condition.m_fact = reader.text();
        for (auto count = reader.number(); count > 0; --count)
            condition.m_values.emplace_back(reader.text());
        condition.m_operands.resize(condition.m_kind == Kind::And   ? 2
                                    : condition.m_kind == Kind::Not ? 1
                                                                    : 0);
        for (Condition& operand : condition.m_operands)
            operand = read(reader);
        return condition;
    }

private:
    enum class Kind : std::uint8_t { Constant, Is, Not, And, Above, Below, HasPart };

    bool isConstant(Truth truth) const { return m_kind == Kind::Constant && m_constant == truth; }

    Kind m_kind = Kind::Constant;
    Truth m_constant = Truth::Yes;
    std::string m_fact;
    std::vector<std::string> m_values;
    std::vector<Condition> m_operands;
};

} // namespace crosshatch
