#include "importers/results/logs/pytest_lines.h"

#include "importers/results/reports/report_quirks.h"
#include "importers/results/text/time_values.h"
#include "models/domain/text.h"
#include "models/suite/dialect.h"

#include <algorithm>
#include <charconv>
#include <tuple>

namespace crosshatch {
namespace {

using StatusKind = StatusWord::Kind;

/// Longer words come before those that they start with.
constexpr std::array<std::tuple<std::string_view, StatusKind, Outcome>, 14> statusWords{{
    {"PASSED", StatusKind::Result, Outcome::Pass},
    {"FAILED", StatusKind::Result, Outcome::Fail},
    {"SKIPPED", StatusKind::Result, Outcome::Skip},
    {"XFAIL", StatusKind::Result, Outcome::XFail},
    {"XPASS", StatusKind::Result, Outcome::XPass},
    {"ERROR", StatusKind::Result, Outcome::Error},
    {"RERUN", StatusKind::Rerun, Outcome::Fail},
    {"SUBFAILED", StatusKind::Subtest, Outcome::Fail},
    {"SUBFAIL", StatusKind::Subtest, Outcome::Fail},
    {"SUBPASSED", StatusKind::Subtest, Outcome::Absent},
    {"SUBPASS", StatusKind::Subtest, Outcome::Absent},
    {"SUBSKIPPED", StatusKind::Subtest, Outcome::Absent},
    {"SUBSKIP", StatusKind::Subtest, Outcome::Absent},
    {"SUBXFAIL", StatusKind::Subtest, Outcome::Absent},
}};

/// The length of a leading "[0.0034s]", or zero.
std::size_t timeLength(std::string_view text)
{
    const auto end = text.find_first_not_of("0123456789.", 1);
    return text.starts_with('[') && end > 1 && end != std::string_view::npos
                   && text.substr(end).starts_with("s]")
               ? end + 2
               : 0;
}

} // namespace

std::optional<StatusWord> leadingStatus(std::string_view text)
{
    static const auto allWords = [] {
        std::vector words(statusWords.begin(), statusWords.end());
        for (const ReportQuirks* quirks : partsOfDialects<&Dialect::quirks>()) {
            if (!quirks->rerunWord.empty())
                words.emplace_back(quirks->rerunWord, StatusKind::Rerun, Outcome::Fail);
        }
        return words;
    }();
    for (const auto& [word, kind, outcome] : allWords) {
        if (!text.starts_with(word))
            continue;
        auto rest = text.substr(word.size());
        if (!rest.empty() && rest[0] != ' ' && kind != StatusKind::Subtest)
            return std::nullopt;
        rest = trimmed(rest);
        const auto time = timeLength(rest);
        return StatusWord{kind, outcome, time == 0 ? 0 : parseSeconds(rest.substr(1)),
                          trimmed(rest.substr(time))};
    }
    return std::nullopt;
}

std::optional<StatusWord> progressStatus(std::string_view text)
{
    const auto fits = [](const StatusWord& status) {
        auto rest = status.rest;
        dropProgress(rest);
        return rest.empty() || status.kind == StatusKind::Subtest
               || (rest[0] == '(' && hasCause(status.outcome));
    };
    if (const auto status = leadingStatus(text); status && fits(*status))
        return status;
    auto body = text;
    const bool hasProgress = dropProgress(body);
    if (!hasProgress && !contains(text, "s]"))
        return std::nullopt;
    for (std::size_t at = 1; at < body.size(); ++at) {
        const auto status =
            isUpper(text[at]) || text[at] == '(' ? leadingStatus(text.substr(at)) : std::nullopt;
        if (status && fits(*status) && (hasProgress || status->milliseconds > 0))
            return status;
    }
    return std::nullopt;
}

bool dropProgress(std::string_view& text)
{
    const auto line = trimmed(text);
    if (!line.ends_with(']'))
        return false;
    const auto open = line.find_last_not_of("0123456789 %/", line.size() - 2);
    if (open == std::string_view::npos || line[open] != '['
        || line.find_first_of("%/", open) == std::string_view::npos)
        return false;
    text = trimmed(line.substr(0, open));
    return true;
}

std::string_view bannerTitle(std::string_view line, char rule)
{
    if (!line.starts_with(rule))
        return {};
    line = trimmed(line);
    const auto begin = line.find_first_not_of(rule);
    const auto end = line.find_last_not_of(rule);
    if (begin == std::string_view::npos || line[begin] != ' ' || line[end] != ' '
        || end + 1 == line.size())
        return {};
    const auto title = trimmed(line.substr(begin, end - begin));
    // "_ _ _ _" parts the frames of a traceback.
    return title.find_first_not_of("_ ") == std::string_view::npos ? "" : title;
}

bool isTally(std::string_view title)
{
    const auto in = title.rfind(" in ");
    if (in == std::string_view::npos || in + 4 >= title.size() || !isDigit(title[in + 4]))
        return false;
    const auto words = split(title.substr(0, in), " ,");
    constexpr std::array<std::string_view, 10> nouns{"passed",  "failed",  "skipped", "deselected",
                                                     "xfailed", "xpassed", "error",   "errors",
                                                     "warning", "warnings"};
    return title.starts_with("no tests ran")
           || (words.size() >= 2 && isDigit(title[0]) && std::ranges::count(nouns, words[1]) > 0);
}

std::size_t countInTally(std::string_view title, std::string_view word)
{
    const auto words = split(title, " ,");
    std::size_t count = 0;
    if (const auto found = std::ranges::find(words, word);
        found != words.end() && found != words.begin())
        std::from_chars(found[-1].data(), found[-1].data() + found[-1].size(), count);
    return count;
}

} // namespace crosshatch
