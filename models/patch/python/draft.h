#pragma once

#include "models/patch/python/imports.h"
#include "models/patch/python/syntax_trees.h"
#include "models/suite/list_rules.h"

#include <functional>
#include <set>

namespace crosshatch {

/// An item to append to a list, tuple, set, dict or call.
struct NewItem {
    /// With its brackets. `None` becomes a tuple, and `set()` a set.
    Location into;
    /// Without a comma. Its later lines are indented as if it started in column 0.
    std::string text;
    /// A comment, which items in a row share.
    std::string comment;
    bool commentIsBeside = false;
    /// If the item goes into a new collection inside `into`: how that opens, such as `skips=(`.
    std::string opening;
};

/// An item of a collection, a decorator or a statement to take out, with its comments.
struct Removal {
    Location place;
    WhenEmptied whenEmptied = WhenEmptied::Stays;
};

/// New code that goes by a list of values, such as the names that a condition asks for.
struct Listing {
    std::set<std::string> values;
    std::function<Edit(const std::set<std::string>& values)> write;
};

/// Whether listings that differ only in their values become one. Apart, each draft's reach shows.
enum class Listings : std::uint8_t { Apart, Merged };

/// One edit as a user sees it. Any set of drafts can be written together.
struct Draft {
    std::string key;
    std::string description;
    std::vector<Edit> edits;
    std::vector<NewItem> additions;
    std::vector<Removal> removals;
    std::vector<Listing> listings;
    std::vector<NeededImport> imports;
    /// Parts of the names of all tests that it can reach in files that do not import what it edits.
    std::set<std::string> clues;
    /// It has a condition that no reader of sources can decide, such as a flag of the machine.
    bool hasRunTimeCondition = false;
    /// That condition asks for the device, by a name that the reader does not take for one.
    bool asksForDevice = false;
    /// That condition tells apart the tests of one device, by their names or values.
    bool asksForTest = false;
    /// It also asks for the test's class, which spares others that have the same `def`.
    bool asksForClass = false;
    /// It has no words for what tells the columns of one device apart.
    bool ignoresFlags = false;
    /// Set if it edits a list that only the jobs of this backend are given.
    std::string backend;
    /// What the user should know of its file before sending it.
    std::string caution;

    /// Where it first changes something.
    Location place(SyntaxTrees& syntax) const;
    /// Adds what another draft does to this one.
    void absorb(Draft other);
};

/// Makes the edits, adds the imports that they need and removes those that they leave unused. The
/// owner of a span is the index of its draft.
std::vector<EditedFile> writeDrafts(std::span<const Draft* const> drafts, Listings listings,
                                    SyntaxTrees& syntax, const IsReexported& isReexported);

} // namespace crosshatch
