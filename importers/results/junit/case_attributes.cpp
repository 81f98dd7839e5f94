#include "importers/results/junit/case_attributes.h"

#include "models/domain/text.h"

#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace crosshatch {
namespace {

/// With the length as a constant, the comparison takes no call.
template <std::size_t withZero>
bool spells(std::string_view text, const char (&word)[withZero])
{
    return text.size() == withZero - 1 && std::memcmp(text.data(), word, withZero - 1) == 0;
}

/// Null for one that does not matter, or that came before.
std::string_view* placeOfAttribute(CaseAttributes& all, std::string_view name)
{
    all.mayStateOutcome = all.mayStateOutcome || spells(name, "status") || spells(name, "result");
    std::string_view* place = spells(name, "name")          ? &all.name
                              : spells(name, "classname")   ? &all.className
                              : spells(name, "time")        ? &all.time
                              : spells(name, "file")        ? &all.file
                              : spells(name, "type_param")  ? &all.typeParam
                              : spells(name, "value_param") ? &all.valueParam
                                                            : nullptr;
    return place && !place->data() ? place : nullptr;
}

/// An entity, or white space that a parser turns into a blank.
bool needsDecoding(std::string_view text)
{
    // In blocks of one size and with no branch, so that the compiler tests a block at once.
    constexpr std::size_t block = 16;
    if (text.size() < block)
        return true;
    std::array<unsigned char, block> found{};
    for (std::size_t at = 0; at < text.size(); at += block) {
        const char* bytes = text.data() + std::min(at, text.size() - block);
        for (std::size_t lane = 0; lane < block; ++lane)
            found[lane] |= (bytes[lane] == '&') | (static_cast<unsigned char>(bytes[lane]) < ' ');
    }
    return found != decltype(found){};
}

/// Leaves what follows the last attribute. The element ends in ">", which stops each scan here.
std::optional<CaseAttributes> takeStartOfCase(std::string_view& rest)
{
    constexpr char opening[] = "<testcase";
    constexpr std::size_t openingSize = sizeof(opening) - 1;
    if (rest.size() < openingSize || !spells({rest.data(), openingSize}, opening))
        return std::nullopt;
    CaseAttributes all;
    rest.remove_prefix(openingSize);
    while (rest[0] == ' ' && isLower(rest[1])) {
        std::size_t equals = 2;
        while (isLower(rest[equals]))
            ++equals;
        const auto closing = rest.find('"', equals + 2);
        if (rest[equals] != '=' || rest[equals + 1] != '"' || closing == std::string_view::npos)
            return std::nullopt;
        if (auto* place = placeOfAttribute(all, {rest.data() + 1, equals - 1}))
            *place = {rest.data() + equals + 2, closing - equals - 2};
        rest.remove_prefix(closing + 1);
    }
    return all.mayStateOutcome ? std::nullopt : std::optional(all);
}

} // namespace

CaseAttributes attributesOf(const pugi::xml_node& testcase)
{
    CaseAttributes all;
    for (auto one = testcase.first_attribute(); one; one = one.next_attribute()) {
        if (auto* place = placeOfAttribute(all, one.name()))
            *place = one.value();
    }
    return all;
}

std::optional<CaseAttributes> attributesOfBarePass(std::string_view element)
{
    if (element.size() < 2 || !spells({&element.back() - 1, 2}, "/>") || needsDecoding(element))
        return std::nullopt;
    const auto all = takeStartOfCase(element);
    return spells(element, " />") || spells(element, "/>") ? all : std::nullopt;
}

std::optional<PlainSkip> plainSkipOf(std::string_view element)
{
    constexpr std::string_view ending = "</skipped></testcase>";
    if (!element.ends_with(ending) || needsDecoding(element))
        return std::nullopt;
    const auto all = takeStartOfCase(element);
    const auto takeBetween = [&](std::string_view before,
                                 char after) -> std::optional<std::string_view> {
        const auto end =
            element.starts_with(before) ? element.find(after, before.size()) : element.npos;
        if (end == element.npos)
            return std::nullopt;
        return std::exchange(element, element.substr(end))
            .substr(before.size(), end - before.size());
    };
    const auto type = takeBetween(R"(><skipped type=")", '"');
    const auto message = takeBetween(R"(" message=")", '"');
    const auto text = takeBetween(R"(">)", '<');
    if (!all || !type || !message || message->empty() || !text || element != ending)
        return std::nullopt;
    return PlainSkip{*all, *type, *message, *text};
}

} // namespace crosshatch
