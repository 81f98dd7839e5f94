#pragma once

#include "models/domain/generated_test.h"
#include "models/domain/skip_list.h"

#include <functional>

namespace crosshatch {

/// A test as lists know it: by its reported names, and by its `def` if that was found.
struct ListedTest {
    std::string_view file;
    std::string_view className;
    std::string_view name;
    const Facts& facts;
    const GeneratedTest* generated = nullptr;
};

/// The tests that an entry names.
struct EntryMatch {
    /// One of the keys below, so that few entries are tried on each test.
    std::string key;
    /// May refer to the list and the entry.
    std::function<bool(const ListedTest&)> names;
};

/// The tests of that name, or of that short name in their dialect.
std::string keyOfName(std::string_view name);
std::string keyOfClass(std::string_view className);
std::string keyOfFile(std::string_view file);
std::string keyOfOperator(std::string name);
std::string keyOfEveryTest();
/// All the keys that a test has.
std::vector<std::string> keysOf(const ListedTest& test);

/// "Class.test", or the name alone.
std::string qualifiedName(const SkipList& list, const ListEntry& entry);
/// For an entry that is a node id, cut in two at a "::".
std::string nodeIdOfEntry(const SkipList& list, const ListEntry& entry);
/// An entry's name and qualifier.
std::string writtenName(const SkipList& list, const ListEntry& entry);

/// What the `key` of a list says of the tests that its entries name.
enum class ListKey : std::uint8_t { Other, TestFile, TestClass };

/// What an entry is, to a patch that takes it out. Logic is code that only a person can take out.
enum class EntryForm : std::uint8_t { Item, Line, File, Logic };

/// What becomes of a collection that loses its last item.
enum class WhenEmptied : std::uint8_t { Stays, BecomesNone, GoesWithItsKey };

/// All the lists of one mechanism, with the repository's files, sorted.
struct ListReview {
    const std::vector<const SkipList*>& lists;
    const std::vector<std::string>& files;
    std::vector<SiteFault>& faults;
};

/// How the lists of one mechanism work.
struct ListRules {
    EntryMatch (*match)(const SkipList& list, const ListEntry& entry);
    /// By which a style of patch finds them.
    std::string_view name;
    /// What the ledger shows as an entry's target.
    std::string (*label)(const SkipList& list, const ListEntry& entry) = qualifiedName;
    /// It is consulted before other lists of its stage.
    bool actsFirst = false;

    // For lint.

    /// Its entries are for broken tests, so one is stale if a run without the list passes them.
    bool disablesTests = false;
    ListKey key = ListKey::Other;
    /// Equal for an entry and its duplicate. Null if entries may repeat.
    std::string (*identity)(const SkipList& list, const ListEntry& entry) = writtenName;
    /// If entries are patterns: whether `wide` matches all that `narrow` does.
    bool (*covers)(const ListEntry& wide, const ListEntry& narrow) = nullptr;
    /// Finds the faults that only these lists can have.
    void (*review)(const ListReview& review) = nullptr;

    // For patches.

    EntryForm form = EntryForm::Item;
    WhenEmptied (*whenEmptied)(const SkipList& list) = nullptr;
};

} // namespace crosshatch
