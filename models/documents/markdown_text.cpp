#include "models/documents/markdown_text.h"

#include "models/documents/printable.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

bool hasEmojiCode(std::string_view word)
{
    for (auto colon = word.find(':'); colon != word.npos; colon = word.find(':', colon + 1)) {
        const auto end =
            word.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_+-", colon + 1);
        if (end != word.npos && end > colon + 1 && word[end] == ':')
            return true;
    }
    return false;
}

/// GitHub finds these after it has taken out the backslashes, and spares only code.
bool becomesLinkOrEmoji(std::string_view word)
{
    return contains(word, "@") || contains(word, "#") || contains(word, "://")
           || containsCaseBlind(word, "www.") || containsCaseBlind(word, "gh-")
           || hasEmojiCode(word);
}

std::string withMarkupEscaped(std::string_view word)
{
    std::string escaped;
    for (std::size_t at = 0; at < word.size(); ++at) {
        const bool insideWord = word[at] == '_' && at > 0 && isAlphanumeric(word[at - 1])
                                && at + 1 < word.size() && isAlphanumeric(word[at + 1]);
        if (!insideWord && contains("\\`*_[]<>&~$", word.substr(at, 1)))
            escaped += '\\';
        escaped += word[at];
    }
    return escaped;
}

} // namespace

std::string fenceFor(std::string_view text, std::size_t least)
{
    std::size_t run = 0;
    for (const char c : text) {
        run = c == '`' ? run + 1 : 0;
        least = std::max(least, run + 1);
    }
    std::string fence(least, '`');
    return fence;
}

std::string markdownCode(std::string_view text)
{
    if (trimmed(text).empty())
        return "";
    const auto line = printable(text);
    const auto fence = fenceFor(line, 1);
    const auto* padding = fence.size() > 1 ? " " : "";
    return fence + padding + line + padding + fence;
}

std::string markdownWords(std::string_view text)
{
    const auto line = printable(text);
    std::vector<std::string> words;
    for (const auto word : split(line, " "))
        words.push_back(becomesLinkOrEmoji(word) ? markdownCode(word) : withMarkupEscaped(word));
    return joined(words, " ");
}

std::string markdownCell(std::string_view markdown)
{
    std::string cell;
    for (const char c : markdown) {
        // Renderers disagree on whether a backslash before ours undoes it, so a word joiner parts
        // the two.
        if (c == '|')
            cell += cell.ends_with('\\') ? "\u2060\\" : "\\";
        cell += c;
    }
    return cell;
}

} // namespace crosshatch
