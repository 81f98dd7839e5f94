#include "importers/dialects/googletest/cpp/directives.h"

#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch::googletest {
namespace {

/// A backslash continues the line.
std::size_t endOfDirective(std::string_view source, std::size_t at)
{
    auto end = source.find('\n', at);
    while (end != source.npos && source[end - (source[end - 1] == '\r' ? 2 : 1)] == '\\')
        end = source.find('\n', end + 1);
    return std::min(end, source.size());
}

} // namespace

Directives directivesIn(std::string_view source)
{
    Directives found;
    for (auto at = source.find('#'); at != source.npos; at = source.find('#', at + 1)) {
        const auto before = at == 0 ? source.npos : source.find_last_not_of(" \t", at - 1);
        if (before != source.npos && source[before] != '\n')
            continue;
        const auto whole = source.substr(at, endOfDirective(source, at) - at);
        at += whole.size() - 1;
        auto rest = trimmed(whole.substr(1));
        const auto keyword = leadingWord(rest);
        rest = trimmed(rest.substr(keyword.size()));
        if (keyword == "include" && !rest.empty())
            found.includes.push_back(rest.substr(1, rest.find_first_of("\">", 1) - 1));
        if (keyword != "define")
            continue;
        const auto name = leadingWord(rest);
        rest.remove_prefix(name.size());
        if (rest.starts_with('('))
            rest.remove_prefix(rest.find(')') + 1);
        found.defines.push_back({name, trimmed(rest), whole});
    }
    return found;
}

std::string_view leadingWord(std::string_view text)
{
    return {text.begin(),
            std::ranges::find_if(text, [](char c) { return !isAlphanumeric(c) && c != '_'; })};
}

std::vector<std::string_view> wordsIn(std::string_view text)
{
    std::vector<std::string_view> words;
    while (!text.empty()) {
        const auto word = leadingWord(text);
        if (!word.empty())
            words.push_back(word);
        text.remove_prefix(std::max<std::size_t>(word.size(), 1));
    }
    return words;
}

} // namespace crosshatch::googletest
