#pragma once

#include "importers/dialects/pytest/reading/lists/list_file.h"

#include <simdjson.h>

#include <string>
#include <string_view>

namespace crosshatch {

/// One member of a JSON list, for a mechanism to make its entry of.
struct JsonEntry {
    /// Has its location already.
    ListEntry entry;
    std::string key;
    /// Nothing if it is no valid JSON.
    std::optional<simdjson::dom::element> value;
    std::vector<SiteFault>& faults;

    void fault(std::string message);
};

/// Whether more than half of the file's members pass a test.
bool mostMembers(ListFile& file, bool (*test)(const JsonMember&));

/// Adds the file as a list, and says what keeps Python from loading it.
void readJsonList(ListFile& file, const ListRules& rules, SkipLists& found,
                  const std::function<void(JsonEntry&)>& readEntry);

/// Why the text is no JSON. Empty if it is.
std::string jsonFaultIn(std::string_view text);

/// The identity of an entry: its whole key, as a qualifier may be only the end of a dotted class.
std::string writtenKey(const SkipList& list, const ListEntry& entry);

} // namespace crosshatch
