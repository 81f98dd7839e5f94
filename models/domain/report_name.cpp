#include "models/domain/report_name.h"

#include "models/domain/text.h"

#include <algorithm>
#include <charconv>

namespace crosshatch {
namespace {

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words)
{
    return std::ranges::count(words, word) > 0;
}

bool holdsOnly(std::string_view word, std::string_view letters)
{
    return word.find_first_not_of(letters) == std::string_view::npos;
}

constexpr std::string_view decimalDigits = "0123456789";

/// A version such as "3.11" is one word.
std::vector<PathWord> pathWordsOf(std::string_view name)
{
    std::vector<PathWord> words;
    bool isInWord = false;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const char c = name[at];
        const bool isInVersion = c == '.' && isInWord && isDigit(name[at - 1])
                                 && at + 1 < name.size() && isDigit(name[at + 1]);
        const bool belongs = isAlphanumeric(c) || (c & 0x80) != 0 || isInVersion;
        if (belongs && !isInWord) {
            const bool keepsSeparator = at > 0 && (name[at - 1] == '_' || name[at - 1] == '.');
            words.push_back({"", keepsSeparator ? name[at - 1] : '-'});
        }
        if (belongs)
            words.back().text += toLower(c);
        isInWord = belongs;
    }
    while (words.size() > 1 && words.back().separator == '.'
           && isOneOf(words.back().text, {"xml", "json", "jsonl", "csv", "log", "txt", "zip", "tar",
                                          "gz", "tgz", "xz", "zst", "bz2"}))
        words.pop_back();
    return words;
}

/// A hash, a process id or a date.
bool startsStamp(std::string_view word, std::string_view next)
{
    if (holdsOnly(word, decimalDigits))
        return word.size() >= 5
               || (word.size() == 4 && word.starts_with("20") && next.size() == 2
                   && holdsOnly(next, decimalDigits));
    return word.size() >= 7 && holdsOnly(word, "0123456789abcdeftz.")
           && std::ranges::any_of(word, isDigit) && word.find('.') >= 6;
}

/// The further groups of a UUID, or of a date and time.
bool continuesStamp(std::string_view word)
{
    return holdsOnly(word, "0123456789tz")
           || (word.size() == 4 && holdsOnly(word, "0123456789abcdef"));
}

} // namespace

ReportName::ReportName(std::string_view path)
{
    for (const auto name : split(path, "/")) {
        const auto words = pathWordsOf(name);
        const auto textAt = [&](std::size_t at) {
            return at < words.size() ? std::string_view(words[at].text) : "";
        };
        const auto isNumberAt = [&](std::size_t at) {
            return at < words.size() && isDigit(textAt(at)[0]) && textAt(at).size() <= 5
                   && holdsOnly(textAt(at), "0123456789of");
        };
        std::vector<PathWord> lasting;
        bool hasStamp = false;
        for (std::size_t at = 0; at < words.size(); ++at) {
            const auto word = textAt(at);
            const auto stem = word.substr(0, word.find_first_of(decimalDigits));
            auto number = word.substr(stem.size());
            if (startsStamp(word, textAt(at + 1))) {
                hasStamp = true;
                while (at + 1 < words.size() && continuesStamp(textAt(at + 1)))
                    ++at;
            } else if (isOneOf(stem, {"retry", "retries", "retried", "rerun", "reruns", "attempt",
                                      "attempts", "try", "again", "lastfailed"})) {
                number = number.empty() && isNumberAt(at + 1) ? textAt(++at) : number;
                retryMark.append(stem).append(number);
                tryNumber = 1;
                std::from_chars(number.data(), number.data() + number.size(), tryNumber);
            } else if (isOneOf(stem, {"shard", "part", "chunk", "split"})
                       && (!number.empty() || isNumberAt(at + 1))) {
                at += number.empty() ? 1 : 0;
                at += textAt(at + 1) == "of" && isNumberAt(at + 2) ? 2 : 0;
            } else {
                lasting.push_back(words[at]);
            }
        }
        isStamped = hasStamp && !lasting.empty();
        if (!lasting.empty())
            parts.push_back(std::move(lasting));
    }
}

} // namespace crosshatch
