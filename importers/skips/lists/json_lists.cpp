#include "importers/skips/lists/json_lists.h"

#include "importers/skips/lists/json_members.h"
#include "importers/skips/values/conditions.h"
#include "models/domain/text.h"

#include <simdjson.h>

#include <algorithm>

namespace crosshatch {
namespace {

std::optional<ListStyle> styleOfJson(const SourceFile& file, const std::vector<JsonMember>& members)
{
    const auto name = lowered(afterLast(file.path, '/'));
    const bool saysSo = contains(name, "disable") || contains(name, "skip");
    const auto mostAre = [&](auto test) {
        return 2 * static_cast<std::size_t>(std::ranges::count_if(members, test)) > members.size();
    };
    const bool ofAscend = contains(file.path, "unsupported_test_cases")
                          || contains(file.text, "[\"\"]") || contains(file.text, "\"910A\"");
    if (members.empty() && contains(name, "disabled-tests"))
        return ofAscend ? ListStyle::AscendJson : ListStyle::DisabledJson;
    if (saysSo && mostAre([](const JsonMember& one) { return contains(one.key, ".py::"); }))
        return ListStyle::NodeIdJson;
    if (!mostAre([](const JsonMember& one) {
            return one.key.starts_with("\"test") && contains(one.key, "(");
        }))
        return std::nullopt;
    if (mostAre([](const JsonMember& one) { return one.value.starts_with('['); }))
        return ofAscend ? ListStyle::AscendJson : ListStyle::DisabledJson;
    return contains(name, "slow") ? std::optional(ListStyle::SlowJson) : std::nullopt;
}

/// Nothing for a tag that PyTorch does not know.
std::optional<Condition> onPlatform(const std::string& tag)
{
    if (tag == "rocm" || tag == "xpu")
        return Condition::is(fact::machine, {tag});
    if (tag == "dynamo" || tag == "dynamo_wrapped" || tag == "inductor")
        return Condition::is(fact::mode, {tag == "inductor" ? "inductor" : "dynamo"});
    for (const char* known : {"mac", "macos", "win", "windows", "linux", "asan", "slow"}) {
        if (tag == known)
            return undecided();
    }
    return std::nullopt;
}

class JsonListReader {
public:
    JsonListReader(std::shared_ptr<const SourceFile> file, ListStyle style, SkipLists& found)
        : m_file(std::move(file)), m_style(style), m_faults(found.faults)
    {
        // Of the copies for several versions of PyTorch, any may be the one that was used.
        if (style == ListStyle::AscendJson
            && std::ranges::any_of(afterLast(m_file->path, '/'), isDigit))
            m_loaded = undecided();
    }

    ListEntry read(const JsonMember& member)
    {
        ListEntry entry;
        entry.site.location = {m_file, member.begin, member.end(), member.line, member.lastLine};
        entry.site.gate.stage = Stage::SetUp;
        entry.value = entry.site.location;
        entry.value->begin = member.end() - static_cast<std::uint32_t>(member.value.size());
        const std::string key = decodedKey(member.key);
        simdjson::dom::element value;
        const bool isValid = !m_parser.parse(member.value.data(), member.value.size()).get(value);
        if (m_style == ListStyle::NodeIdJson) {
            readNodeId(entry, key, isValid ? std::optional(value) : std::nullopt);
        } else if (m_style == ListStyle::SlowJson) {
            readKey(entry, key);
            entry.site.kind = "slow-json";
            entry.site.gate.condition = undecided();
            entry.site.gate.reason =
                ReasonPattern("test is slow; run with PYTORCH_TEST_WITH_SLOW to enable test");
        } else {
            readKey(entry, key);
            readSlots(entry, isValid ? std::optional(value) : std::nullopt);
        }
        if (member.lacksComma)
            fault(entry, "no comma stands before this entry, so the file cannot be loaded");
        return entry;
    }

    void checkWhole(const Location& whole, bool anyFaultNamed)
    {
        std::string_view text = m_file->text;
        text.remove_prefix(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
        const auto error = m_parser.parse(text.data(), text.size()).error();
        if (error && !anyFaultNamed)
            m_faults.push_back({SiteFault::Kind::Malformed, whole,
                                "the file is no valid JSON, so it cannot be loaded: "
                                    + std::string(simdjson::error_message(error))});
    }

private:
    std::string decodedKey(std::string_view quoted)
    {
        std::string_view key;
        if (contains(quoted, "\\") && !m_parser.parse(quoted.data(), quoted.size()).get(key))
            return std::string(key);
        return std::string(quoted.substr(1, quoted.size() - 2));
    }

    void fault(const ListEntry& entry, std::string message)
    {
        m_faults.push_back({SiteFault::Kind::Malformed, entry.site.location, std::move(message)});
    }

    void readKey(ListEntry& entry, std::string_view key)
    {
        // Ascend cuts before the class, so there a name may hold spaces.
        const auto cut = m_style == ListStyle::AscendJson && contains(key, "__main__")
                             ? key.find(" (__main__")
                             : key.find(' ');
        const auto rest = cut == key.npos ? "" : trimmed(key.substr(cut));
        if (rest.size() < 3 || !rest.starts_with('(') || !rest.ends_with(')')
            || contains(rest, " ")) {
            entry.name = key;
            return fault(entry, "the key \"" + entry.name + "\" is not \"test (__main__.Class)\"");
        }
        entry.name = key.substr(0, cut);
        entry.qualifier = afterLast(rest.substr(1, rest.size() - 2), '.');
    }

    static void readNodeId(ListEntry& entry, const std::string& key,
                           std::optional<simdjson::dom::element> value)
    {
        const auto cut = key.substr(0, key.find('[')).rfind("::");
        entry.name = cut == key.npos ? "" : key.substr(cut + 2);
        entry.qualifier = key.substr(0, cut);
        entry.site.kind = "disabled-node-id";
        entry.site.gate = {Effect::Omit, Stage::Collection};
        if (std::string_view reason; value && !(*value)["reason"].get(reason))
            entry.site.gate.reason = ReasonPattern(reason);
    }

    /// `[url, [tags]]`, which the published file starts with the number.
    void readSlots(ListEntry& entry, std::optional<simdjson::dom::element> value)
    {
        const bool ofAscend = m_style == ListStyle::AscendJson;
        entry.site.kind = ofAscend ? "ascend-json" : "disabled-json";
        simdjson::dom::array slots;
        simdjson::dom::array tags;
        std::string_view note;
        if (!value || value->get(slots) || slots.size() < 2 || slots.at(slots.size() - 1).get(tags)
            || slots.at(slots.size() - 2).get(note)) {
            entry.site.gate.condition = undecided();
            return fault(entry, "the value is not [\"reason\", [\"tag\", ...]]");
        }
        for (const simdjson::dom::element tag : tags) {
            if (std::string_view text; !tag.get(text) && !text.empty())
                entry.items.push_back({std::string(text), *entry.value});
        }
        entry.note = note;
        Gate& gate = entry.site.gate;
        gate.condition = ofAscend ? onChips(entry) : onPlatforms(entry);
        gate.reason = ofAscend
                          ? ReasonPattern("this test is disabled now")
                          : ReasonPattern("Test is disabled because an issue exists disabling it: "
                                          + entry.note)
                                + ReasonPattern();
    }

    Condition onChips(const ListEntry& entry)
    {
        Condition chips = m_loaded;
        for (const ListItem& tag : entry.items) {
            if (tag.text == "910A" || tag.text == "A2")
                chips = undecided();
            else
                fault(entry, "the tag \"" + tag.text
                                 + "\" is neither 910A nor A2, so it does not narrow the entry");
        }
        return Condition::is(fact::moduleDevice, {"npu"}) && std::move(chips);
    }

    Condition onPlatforms(const ListEntry& entry)
    {
        std::optional<Condition> any;
        for (const ListItem& tag : entry.items) {
            if (auto known = onPlatform(tag.text))
                any = any ? std::move(*any) || std::move(*known) : std::move(*known);
            else
                fault(entry, "the platform \"" + tag.text
                                 + "\" is unknown and is dropped; with none left, all are meant");
        }
        return any.value_or(Condition());
    }

    std::shared_ptr<const SourceFile> m_file;
    ListStyle m_style;
    std::vector<SiteFault>& m_faults;
    Condition m_loaded;
    simdjson::dom::parser m_parser;
};

} // namespace

void readJsonList(const std::shared_ptr<const SourceFile>& file, SkipLists& found)
{
    const std::string_view text = file->text;
    if (!contains(text, "\"test") && !contains(text, ".py::") && !contains(file->path, "disabled"))
        return;
    const auto members = jsonMembers(text);
    const auto style = styleOfJson(*file, members);
    if (!style)
        return;
    const auto open = std::min(text.find('{'), text.size());
    const auto close = std::max(text.find_last_not_of(" \t\r\n") + 1, open);
    const auto lineAt = [&](std::size_t at) {
        return static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, at), '\n'));
    };
    const Location whole{file, static_cast<std::uint32_t>(open), static_cast<std::uint32_t>(close),
                         lineAt(open), lineAt(close)};
    SkipList list{*style, file->path, file->inRepository};
    list.collection = whole;
    list.entries.reserve(members.size());
    JsonListReader reader(file, *style, found);
    for (const JsonMember& member : members)
        list.entries.push_back(reader.read(member));
    reader.checkWhole(whole, std::ranges::any_of(members, &JsonMember::lacksComma));
    found.lists.push_back(std::move(list));
}

} // namespace crosshatch
