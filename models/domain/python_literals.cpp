#include "models/domain/python_literals.h"

#include "models/domain/text.h"
#include "models/domain/utf8.h"

#include <charconv>

namespace crosshatch::python {
namespace {

/// Decodes what follows a backslash, and returns how much of it belongs to the escape.
std::size_t decodeEscape(std::string_view rest, std::string& text)
{
    constexpr std::string_view letters = "\\'\"abfnrtv";
    constexpr std::string_view meanings = "\\'\"\a\b\f\n\r\t\v";
    const char first = rest.front();
    if (const auto at = letters.find(first); at != std::string_view::npos) {
        text += meanings[at];
        return 1;
    }
    if (first == '\n' || first == '\r')
        return rest.starts_with("\r\n") ? 2 : 1;

    const std::size_t hexDigits = first == 'x' ? 2 : first == 'u' ? 4 : first == 'U' ? 8 : 0;
    const auto digits = hexDigits > 0 ? rest.substr(1, hexDigits) : rest.substr(0, 3);
    std::uint32_t value = 0;
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), value,
                                      hexDigits > 0 ? 16 : 8);
    if (read.ec != std::errc() || value > 0x10FFFF) {
        text += '\\';
        return 0;
    }
    appendUtf8(text, value);
    return static_cast<std::size_t>(read.ptr - rest.data());
}

/// Returns the bytes taken. What is not UTF-8 is taken for Latin-1, the usual other `coding`.
std::size_t appendCharacter(std::string_view rest, std::string& text)
{
    const auto first = static_cast<unsigned char>(rest.front());
    const std::size_t length = first < 0x80 ? 1 : firstCodePoint(rest).length;
    if (length == 0)
        appendUtf8(text, first);
    text += rest.substr(0, length);
    return length == 0 ? 1 : length;
}

std::string decoded(std::string_view content, std::string_view prefix)
{
    const bool raw = contains(prefix, "r");
    const bool formatted = contains(prefix, "f");
    std::string text;
    for (std::size_t at = 0; at < content.size(); ++at) {
        const auto rest = content.substr(at);
        if (!raw && rest.size() > 1 && rest[0] == '\\')
            at += decodeEscape(rest.substr(1), text);
        else if (formatted && (rest.starts_with("{{") || rest.starts_with("}}")))
            text += content[at++];
        else if (!rest.starts_with("\r\n"))
            at += appendCharacter(rest, text) - 1;
    }
    return text;
}

} // namespace

bool isString(const Node& node)
{
    return node.type == "string" || node.type == "concatenated_string";
}

std::vector<StringPart> stringParts(const Node& string)
{
    std::vector<StringPart> parts;
    std::string prefix;
    for (const Node& child : string.children) {
        if (child.type == "string_start") {
            prefix = lowered(child.text);
        } else if (child.type == "string_content") {
            parts.push_back({decoded(child.text, prefix)});
        } else if (child.type == "interpolation") {
            parts.push_back({"", &child});
        } else if (child.type == "string") {
            for (StringPart& part : stringParts(child))
                parts.push_back(std::move(part));
        }
    }
    return parts;
}

std::optional<std::string> plainString(const Node& node)
{
    if (!isString(node))
        return std::nullopt;
    std::string text;
    for (const StringPart& part : stringParts(node)) {
        if (part.interpolation)
            return std::nullopt;
        text += part.text;
    }
    return text;
}

} // namespace crosshatch::python
