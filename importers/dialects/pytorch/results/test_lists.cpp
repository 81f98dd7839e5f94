// PyTorch's lists of disabled tests, slow tests and unstable jobs.

#include "importers/dialects/pytorch/results/record_source.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/text.h"

#include <algorithm>

namespace crosshatch {
namespace {

/// The class and name in "test_x (__main__.Class)".
std::optional<std::pair<std::string, std::string>> splitListKey(std::string_view key)
{
    constexpr std::string_view opening = "(__main__.";
    key = trimmed(key);
    const auto at = key.find(opening);
    if (at == std::string_view::npos || at == 0 || !key.ends_with(')'))
        return std::nullopt;
    auto className = key.substr(at + opening.size(), key.size() - at - opening.size() - 1);
    // Since Python 3.11 the name stands a second time after the class.
    className = className.substr(0, className.find('.'));
    return std::pair(scrubbed(className), scrubbed(trimmed(key.substr(0, at))));
}

std::string linkAmong(const std::vector<Json>& values)
{
    const auto link = std::ranges::find_if(
        values, [](const Json& one) { return one.text().starts_with("http"); });
    return link == values.end() ? "" : scrubbed(link->text());
}

std::vector<std::string> platformsInIssue(std::string_view body)
{
    for (const auto line : split(body, "\r\n")) {
        if (const auto text = lowered(trimmed(line)); text.starts_with("platforms:")) {
            const auto names = split(std::string_view(text).substr(text.find(':') + 1), ", \t");
            return {names.begin(), names.end()};
        }
    }
    return {};
}

/// The retired form: a GitHub search, with other issues mixed in.
TestLists listsInIssues(const Json& search)
{
    TestLists lists;
    for (const Json& issue : search["items"].items()) {
        constexpr std::string_view prefix = "DISABLED ";
        const auto title = issue["title"].text();
        if (!title.starts_with(prefix) || lowered(issue["state"].text()) == "closed")
            continue;
        if (const auto test = splitListKey(title.substr(prefix.size())))
            lists.disabled.insert({test->second,
                                   {test->first, scrubbed(issue["html_url"].text()),
                                    platformsInIssue(scrubbed(issue["body"].text()))}});
    }
    return lists;
}

TestLists listsIn(const Json& record)
{
    if (record["items"].isList())
        return listsInIssues(record);
    TestLists lists;
    for (const auto& [key, value] : record.members()) {
        const auto parts = value.items();
        const auto test = splitListKey(key);
        if (test && value.milliseconds() > 0) {
            lists.slow[*test] = (value.milliseconds() + 500) / 1000;
        } else if (test && !parts.empty() && parts.back().isList()) {
            DisabledTest entry{test->first, linkAmong(parts)};
            for (const Json& platform : parts.back().items()) {
                if (!trimmed(platform.text()).empty())
                    entry.platforms.push_back(lowered(scrubbed(trimmed(platform.text()))));
            }
            lists.disabled.emplace(test->second, std::move(entry));
        } else if (parts.size() == 6 && contains(linkAmong(parts), "/issues/")) {
            lists.unstable[scrubbed(key)] = linkAmong(parts);
        }
    }
    return lists;
}

} // namespace

extern const RecordFormat testListsFormat{
    [](const Json& record) { return !listsIn(record).empty(); },
    [](RecordSource& source, Reading& reading) {
        do
            reading.lists.merge(listsIn(source.record()));
        while (source.advance());
    }};

} // namespace crosshatch
