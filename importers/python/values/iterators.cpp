#include "importers/python/computed.h"
#include "importers/python/values/constants.h"
#include "importers/python/values/elements.h"
#include "models/domain/text.h"

#include <algorithm>
#include <charconv>
#include <span>

namespace crosshatch {
namespace {

using python::Expr;
using Items = std::vector<Element>;

constexpr std::size_t mostComputedItems = 2048;

std::optional<Items> itemsOfCode(const Expr& source, const std::vector<std::string>& items)
{
    const Expr list = python::computed(source, "[" + joined(items, ",") + "]");
    return list ? std::optional(elementsOf(list).items) : std::nullopt;
}

std::optional<Items> itemsOfRange(const Expr& expr, const std::vector<Expr>& arguments)
{
    std::vector<std::int64_t> bounds;
    for (const Expr& argument : arguments) {
        const auto text = constantOf(argument).value_or("");
        int value = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
        if (error != std::errc() || end != text.data() + text.size())
            return std::nullopt;
        bounds.push_back(value);
    }
    if (bounds.size() == 1)
        bounds.insert(bounds.begin(), 0);
    const auto step = bounds.size() > 2 ? bounds[2] : 1;
    std::vector<std::string> numbers;
    for (auto at = bounds[0]; step > 0 ? at < bounds[1] : at > bounds[1]; at += step) {
        if (numbers.size() == mostComputedItems)
            return std::nullopt;
        numbers.push_back(std::to_string(at));
    }
    return itemsOfCode(expr, numbers);
}

std::optional<Items> itemsOfSplit(const Expr& expr, const std::vector<Expr>& arguments)
{
    const auto text = constantOf(expr.child("function").child("object"));
    const auto separator = arguments.empty() ? " \t\r\n" : constantOf(arguments[0]);
    if (!text || !separator || arguments.size() > 1
        || (!arguments.empty() && separator->size() != 1)
        || text->find_first_of("'\\") != std::string::npos)
        return std::nullopt;
    std::vector<std::string> words;
    for (const auto word : split(*text, *separator))
        words.push_back("'" + std::string(word) + "'");
    return itemsOfCode(expr, words);
}

/// Nothing unless every item is surely there, since positions matter.
std::optional<std::vector<std::vector<Expr>>> sequencesOf(std::span<const Expr> arguments)
{
    std::vector<std::vector<Expr>> sequences;
    for (const Expr& argument : arguments) {
        const Elements elements = elementsOf(argument);
        auto& sequence = sequences.emplace_back();
        for (const auto& [item, condition] : elements.items) {
            if (condition.evaluate({}) == Truth::Yes)
                sequence.push_back(item);
        }
        if (!elements.isComplete() || sequence.size() != elements.items.size())
            return std::nullopt;
    }
    return sequences;
}

std::optional<Items> itemsOfCombination(const Expr& expr, std::string_view name,
                                        const std::vector<Expr>& arguments)
{
    auto sequences = sequencesOf(arguments);
    if (!sequences)
        return std::nullopt;
    const bool multiplies = name == "itertools.product";
    std::size_t count = multiplies ? 1 : sequences->front().size();
    for (const auto& sequence : *sequences) {
        count = multiplies ? count * sequence.size() : std::min(count, sequence.size());
        if (count > mostComputedItems)
            return std::nullopt;
    }
    Items items;
    for (std::size_t number = 0; number < count; ++number) {
        std::vector<Expr> values;
        if (name == "enumerate")
            values.push_back(python::computed(expr, std::to_string(number)));
        for (std::size_t rest = count; const auto& sequence : *sequences) {
            rest /= multiplies ? sequence.size() : 1;
            values.push_back(sequence[multiplies ? number / rest % sequence.size() : number]);
        }
        items.push_back({python::computedTuple(expr, values)});
        if (!items.back().expr)
            return std::nullopt;
    }
    return items;
}

std::optional<Items> itemsOfMap(const Expr& expr, const Expr& function, const Expr& collection)
{
    Elements elements = elementsOf(collection);
    for (Element& item : elements.items)
        item.expr = python::computed(expr, "_0(_1)", {function, item.expr});
    return elements.isComplete() ? std::optional(std::move(elements.items)) : std::nullopt;
}

} // namespace

std::optional<Items> itemsOfIterator(const Expr& expr, const python::Call& call)
{
    const auto& name = call.callee.name;
    const auto& given = call.arguments.positional;
    if (call.arguments.incomplete || !call.arguments.keywords.empty())
        return std::nullopt;
    if (const Expr method = expr.child("function");
        method.is("attribute") && method.node->textOf("attribute") == "split")
        return itemsOfSplit(expr, given);
    if (given.empty())
        return std::nullopt;
    if (name == "range")
        return itemsOfRange(expr, given);
    if (name == "map" && given.size() == 2)
        return itemsOfMap(expr, given[0], given[1]);
    if (name == "zip" || name == "itertools.product" || (name == "enumerate" && given.size() == 1))
        return itemsOfCombination(expr, name, given);
    return std::nullopt;
}

Expr flattenedBy(const python::Call& call)
{
    const auto& name = call.callee.name;
    if (name == "itertools.chain.from_iterable" || name == "sum")
        return call.arguments.get(0, "");
    if (name != "functools.reduce")
        return {};
    const auto how = resolve(call.arguments.get(0, "")).name;
    const bool joins = how == "operator.or_" || how == "operator.add" || how == "set.union";
    return joins ? call.arguments.get(1, "") : Expr{};
}

} // namespace crosshatch
