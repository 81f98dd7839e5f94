#include "importers/dialects/pytest/reading/lists/json_entries.h"

#include "models/domain/byte_order_mark.h"
#include "models/domain/text.h"
#include "models/patch/text/lines.h"

#include <algorithm>

namespace crosshatch {
namespace {

std::string decodedKey(std::string_view quoted, simdjson::dom::parser& parser)
{
    std::string_view key;
    if (contains(quoted, "\\") && !parser.parse(quoted.data(), quoted.size()).get(key))
        return std::string(key);
    return std::string(quoted.substr(1, quoted.size() - 2));
}

Location placeOfObject(const std::shared_ptr<const SourceFile>& file)
{
    const std::string_view text = file->text;
    const auto open = static_cast<std::uint32_t>(std::min(text.find('{'), text.size()));
    const auto close =
        std::max(static_cast<std::uint32_t>(text.find_last_not_of(" \t\r\n") + 1), open);
    return {file, open, close, lineNumberAt(text, open), lineNumberAt(text, close)};
}

ListEntry entryOfMember(const std::shared_ptr<const SourceFile>& file, const JsonMember& member)
{
    ListEntry entry;
    entry.site.location = {file, member.begin, member.end(), member.line, member.lastLine};
    entry.value = entry.site.location;
    entry.value->begin = member.end() - static_cast<std::uint32_t>(member.value.size());
    return entry;
}

} // namespace

void JsonEntry::fault(std::string message)
{
    faults.push_back({SiteFault::Kind::Malformed, entry.site.location, std::move(message)});
}

bool mostMembers(ListFile& file, bool (*test)(const JsonMember&))
{
    return 2 * std::ranges::count_if(file.members(), test) > std::ssize(file.members());
}

void readJsonList(ListFile& file, const ListRules& rules, SkipLists& found,
                  const std::function<void(JsonEntry&)>& readEntry)
{
    SkipList list{&rules, file.path(), file.inRepository()};
    list.collection = placeOfObject(file.source());
    list.entries.reserve(file.members().size());
    simdjson::dom::parser parser;
    for (const JsonMember& member : file.members()) {
        JsonEntry json{entryOfMember(file.source(), member), decodedKey(member.key, parser),
                       std::nullopt, found.faults};
        if (simdjson::dom::element value;
            !parser.parse(member.value.data(), member.value.size()).get(value))
            json.value = value;
        readEntry(json);
        if (member.lacksComma)
            json.fault("no comma stands before this entry, so the file cannot be loaded");
        list.entries.push_back(std::move(json.entry));
    }
    const auto fault = jsonFaultIn(file.jsonText());
    if (!fault.empty() && std::ranges::none_of(file.members(), &JsonMember::lacksComma))
        found.faults.push_back({SiteFault::Kind::Malformed, *list.collection,
                                "the file is no valid JSON, so it cannot be loaded: " + fault});
    found.lists.push_back(std::move(list));
}

std::string jsonFaultIn(std::string_view text)
{
    text.remove_prefix(byteOrderMarkSize(text));
    simdjson::dom::parser parser;
    const auto error = parser.parse(text.data(), text.size()).error();
    return error ? simdjson::error_message(error) : "";
}

std::string writtenKey(const SkipList& /*list*/, const ListEntry& entry)
{
    const auto text = entry.site.location.text();
    return std::string(text.substr(0, text.find('"', 1)));
}

} // namespace crosshatch
