#pragma once

#include "models/domain/skip_site.h"

#include <array>
#include <optional>

namespace crosshatch {

struct ListRules;

struct ListItem {
    /// A string's value, or a dtype's canonical name. Empty if it cannot be read.
    std::string text;
    Location location;
};

struct ListEntry {
    /// Its location is the whole item or `key: value` pair, without a comma; for an entry that is
    /// added by an assignment, that assignment; for a marker, its whole file.
    SkipSite site;
    std::string name;
    std::string qualifier;
    /// What follows the colon of a pair.
    std::optional<Location> value;
    std::vector<ListItem> items;
    /// The reason or issue that a JSON entry gives.
    std::string note;
};

/// One collection of entries, which may be empty. Its mechanism says what its `key` is, and what
/// the `name`, `qualifier` and `items` of an entry are.
struct SkipList {
    /// Those of its mechanism; never null.
    const ListRules* rules = nullptr;
    /// The file that declares it, or the folder of markers.
    std::string path;
    bool inRepository = false;
    /// The Python variable, and the function that it is local to.
    std::string variable;
    std::string function;
    std::string key;
    /// The literal with its brackets, or the `None` that stands for an empty one. Nothing for
    /// markers, and for entries that are not in one literal.
    std::optional<Location> collection;
    /// The `key: collection` pair or assignment, and the dict that holds such a pair.
    std::optional<Location> keyed;
    std::optional<Location> table;
    /// In the order of the source, duplicates included.
    std::vector<ListEntry> entries;
};

/// Something written as a skip that does not do what it seems to.
struct SiteFault {
    enum class Kind : std::uint8_t {
        Duplicate,
        Shadowed,
        MatchesNothing,
        Malformed,
        Stale,
        TooBroad
    };

    Kind kind = Kind::Malformed;
    Location location;
    /// With its evidence.
    std::string message;
    /// The other site that the message speaks of.
    std::optional<Location> related;
};

inline constexpr std::array<std::string_view, 6> faultNames{
    "duplicate", "shadowed", "matches-nothing", "malformed", "stale", "too-broad"};

std::string_view nameOf(SiteFault::Kind kind);

struct SkipLists {
    std::vector<SkipList> lists;
    std::vector<SiteFault> faults;
};

} // namespace crosshatch
