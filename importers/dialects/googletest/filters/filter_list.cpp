#include "importers/dialects/googletest/filters/filter_list.h"

#include "importers/dialects/googletest/cpp/test_names.h"
#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"
#include "models/suite/backend.h"
#include "models/suite/list_rules.h"

#include <algorithm>

namespace crosshatch::googletest {
namespace {

/// A star stands for any text, and a question mark for one character.
bool matchesPattern(std::string_view pattern, std::string_view name)
{
    std::size_t at = 0;
    std::size_t star = pattern.npos;
    std::size_t retry = 0;
    for (std::size_t read = 0; read < name.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            star = ++at;
            retry = read;
        } else if (at < pattern.size()
                   && (pattern[at] == name[read] || (pattern[at] == '?' && name[read] != '*'))) {
            ++at;
            ++read;
        } else if (star == pattern.npos) {
            return false;
        } else {
            at = star;
            read = ++retry;
        }
    }
    return pattern.find_first_not_of('*', at) == pattern.npos;
}

bool hasWildcard(std::string_view pattern)
{
    return pattern.find_first_of("*?") != pattern.npos;
}

EntryMatch matchFilter(const SkipList& /*list*/, const ListEntry& entry)
{
    return {hasWildcard(entry.name) ? keyOfEveryTest() : keyOfName(entry.name),
            [&entry](const ListedTest& test) {
                const auto name = caseNameOf(test.file, test.className, test.name);
                return name && matchesPattern(entry.name, name->whole());
            }};
}

/// An entry's qualifier is its file, since each list may be for another program.
bool filterCovers(const ListEntry& wide, const ListEntry& narrow)
{
    return wide.qualifier == narrow.qualifier && matchesPattern(wide.name, narrow.name);
}

constexpr ListRules filterRules{.match = matchFilter,
                                .name = filterListName,
                                .disablesTests = true,
                                .covers = filterCovers,
                                .form = EntryForm::Line};

std::string backendNamedBy(std::string_view path)
{
    const auto name = afterLast(path, '/');
    if (const auto parts = split(name, ".");
        parts.size() == 3 && parts[0] == "gtest" && parts[2] == "filter")
        return std::string(parts[1]);
    const auto lower = lowered(path);
    const auto words = split(lower, "/_-.");
    const auto last = std::find_if(words.rbegin(), words.rend(), isKnownBackend);
    return last == words.rend() ? "" : std::string(*last);
}

/// The patterns that a line excludes. Nothing if it is no line of such a list.
std::optional<std::vector<std::string_view>> exclusionsIn(std::string_view line, bool needsMinus)
{
    if (line.starts_with(filterFlag)) {
        line.remove_prefix(filterFlag.size());
        return split(line.substr(std::min(line.find('-'), line.size())), "-:");
    }
    if (line.starts_with("--gtest_"))
        return std::vector<std::string_view>();
    const bool hasMinus = line.starts_with('-');
    line.remove_prefix(hasMinus ? 1 : 0);
    const auto isOfPattern = [](char c) {
        return isAlphanumeric(c) || contains("_/.*?:", {&c, 1});
    };
    if (!std::ranges::all_of(line, isOfPattern) || contains(line, "::"))
        return std::nullopt;
    return split(hasMinus || !needsMinus ? line : "", ":");
}

} // namespace

bool isFilterFile(std::string_view path)
{
    return path.ends_with(".filter")
           || ((path.ends_with(".txt") || path.ends_with(".flags"))
               && containsCaseBlind(afterLast(path, '/'), "gtest"));
}

bool isExclusionFile(std::string_view path)
{
    return path.ends_with(".txt")
           && std::ranges::any_of(split("skip exclu disable block deny fail", " "), [&](auto word) {
                  return containsCaseBlind(afterLast(path, '/'), word);
              });
}

void readFilterList(const std::shared_ptr<const SourceFile>& file, SkipLists& found)
{
    const std::string_view text = file->text;
    SkipList list{&filterRules, file->path, file->inRepository};
    list.key = backendNamedBy(file->path);
    Condition condition = list.key.empty() ? Condition() : Condition::is(backendFact, {list.key});
    // This adds nothing for a test, but tells a ledger the device.
    if (isKnownBackend(list.key))
        condition =
            condition && Condition::is(fact::moduleDevice, {std::string(deviceOf(list.key))});
    const Gate gate{Effect::Omit, Stage::Collection, condition};
    std::vector<SiteFault> faults;
    std::size_t foreignLines = 0;
    std::uint32_t number = 0;
    std::string heading;
    const auto locate = [&](std::string_view part) {
        const auto begin = static_cast<std::uint32_t>(part.data() - text.data());
        return Location{file, begin, begin + static_cast<std::uint32_t>(part.size()), number,
                        number};
    };
    for (std::size_t at = byteOrderMarkSize(text); at < text.size();) {
        const auto whole = text.substr(at, text.find('\n', at) - at);
        at += whole.size() + 1;
        ++number;
        const auto hash = std::min(whole.find('#'), whole.size());
        const auto line = trimmed(whole.substr(0, hash));
        const auto comment = trimmed(whole.substr(std::min(hash + 1, whole.size())));
        if (line.empty()) {
            heading = comment;
            continue;
        }
        const auto patterns = exclusionsIn(line, !isExclusionFile(file->path));
        if (!patterns) {
            ++foreignLines;
            faults.push_back(
                {SiteFault::Kind::Malformed, locate(line), "is no pattern of GoogleTest"});
        }
        for (const auto pattern : patterns.value_or(std::vector<std::string_view>())) {
            list.entries.push_back(
                {{"gtest-filter", locate(pattern), gate}, std::string(pattern), file->path});
            list.entries.back().note = comment.empty() ? heading : comment;
            if (!contains(pattern, ".") && !hasWildcard(pattern))
                faults.push_back({SiteFault::Kind::MatchesNothing, locate(pattern),
                                  "a pattern must match all of Suite.Test; for a suite, write "
                                      + std::string(pattern) + ".*"});
        }
    }
    if (foreignLines > list.entries.size())
        return;
    list.collection =
        Location{file, 0, static_cast<std::uint32_t>(text.size()), 1, std::max(number, 1U)};
    found.lists.push_back(std::move(list));
    found.faults.insert(found.faults.end(), faults.begin(), faults.end());
}

} // namespace crosshatch::googletest
