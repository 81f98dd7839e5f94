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

/// The tests of that name, with or without a device and a dtype after it.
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

/// How the lists of one mechanism work.
struct ListRules {
    EntryMatch (*match)(const SkipList& list, const ListEntry& entry);
    ListStyle style = ListStyle::Plain;
    /// What the ledger shows as an entry's target.
    std::string (*label)(const SkipList& list, const ListEntry& entry) = qualifiedName;
    /// If entries are patterns: whether `wide` matches all that `narrow` does.
    bool (*covers)(const ListEntry& wide, const ListEntry& narrow) = nullptr;
    /// It is consulted before other lists of its stage.
    bool actsFirst = false;
};

} // namespace crosshatch
