#include "models/domain/json_members.h"

#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// Just past the string that opens at `at`; the end of its line if it does not close.
std::size_t endOfJsonString(std::string_view text, std::size_t at)
{
    for (++at; at < text.size() && text[at] != '\n'; at += text[at] == '\\' ? 2 : 1) {
        if (text[at] == '"')
            return at + 1;
    }
    return std::min(at, text.size());
}

std::size_t endOfJsonValue(std::string_view text, std::size_t at)
{
    if (text[at] == '"')
        return endOfJsonString(text, at);
    if (text[at] != '[' && text[at] != '{')
        return std::min(text.find_first_of(",} \t\r\n", at), text.size());
    for (int depth = 0; at < text.size();) {
        const char c = text[at];
        at = c == '"' ? endOfJsonString(text, at) : at + 1;
        depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
        if (depth == 0)
            break;
    }
    return at;
}

std::size_t pastSpace(std::string_view text, std::size_t at)
{
    while (at < text.size() && isSpace(text[at]))
        ++at;
    return at;
}

} // namespace

std::vector<JsonMember> jsonMembers(std::string_view text)
{
    std::vector<JsonMember> members;
    std::size_t at = pastSpace(text, byteOrderMarkSize(text));
    // A comment above a list breaks it, which is worth a finding.
    if (!text.substr(at).starts_with('{') && !text.substr(at).starts_with('['))
        at = contains(text, "\n{") ? text.find("\n{") + 1 : text.size();
    if (!text.substr(at).starts_with('{'))
        return members;
    const char newline = contains(text, "\n") ? '\n' : '\r';
    std::size_t counted = 0;
    std::uint32_t line = 1;
    const auto lineAt = [&](std::size_t offset) {
        line += static_cast<std::uint32_t>(
            std::ranges::count(text.substr(counted, offset - counted), newline));
        counted = offset;
        return line;
    };
    for (bool separated = true; at < text.size();) {
        if (text[at] != '"') {
            separated = text[at++] == ',' || separated;
            continue;
        }
        const auto begin = at;
        const auto keyEnd = endOfJsonString(text, at);
        at = pastSpace(text, keyEnd);
        if (!text.substr(at).starts_with(':') || pastSpace(text, at + 1) == text.size())
            continue;
        const auto valueBegin = pastSpace(text, at + 1);
        at = endOfJsonValue(text, valueBegin);
        members.push_back(
            {text.substr(begin, keyEnd - begin), text.substr(valueBegin, at - valueBegin),
             static_cast<std::uint32_t>(begin), lineAt(begin), lineAt(at), !separated});
        separated = false;
    }
    return members;
}

} // namespace crosshatch
