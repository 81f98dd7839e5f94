#include "importers/python/values/integers.h"

#include <charconv>
#include <string_view>

namespace crosshatch {
namespace {

std::optional<std::int64_t> calculated(std::int64_t left, std::string_view operation,
                                       std::int64_t right)
{
    std::int64_t result = 1;
    bool fails = true;
    if (operation == "+") {
        fails = __builtin_add_overflow(left, right, &result);
    } else if (operation == "-") {
        fails = __builtin_sub_overflow(left, right, &result);
    } else if (operation == "*") {
        fails = __builtin_mul_overflow(left, right, &result);
    } else if (operation == "**" && right >= 0 && right < 64) {
        fails = false;
        for (; right > 0 && !fails; --right)
            fails = __builtin_mul_overflow(result, left, &result);
    }
    return fails ? std::nullopt : std::optional(result);
}

} // namespace

std::optional<std::int64_t> integerOf(const python::Expr& expr)
{
    const python::Value value = resolve(expr);
    const python::Expr& meant = value.expr;
    if (!meant || !value.settled || !value.additions.empty())
        return std::nullopt;
    if (meant.is("integer")) {
        const std::string_view text = meant.node->text;
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                        : std::nullopt;
    }
    const python::Descent descent(meant.module());
    const bool isNegation = meant.is("unary_operator") && meant.node->text.starts_with('-');
    if (descent.refused() || !(isNegation || meant.is("binary_operator")))
        return std::nullopt;
    const auto left = isNegation ? std::optional<std::int64_t>(0) : integerOf(meant.child("left"));
    const auto right =
        left ? integerOf(meant.child(isNegation ? "argument" : "right")) : std::nullopt;
    if (!left || !right)
        return std::nullopt;
    return calculated(*left, isNegation ? "-" : meant.node->textOf("operator"), *right);
}

} // namespace crosshatch
