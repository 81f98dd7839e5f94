#pragma once

#include "models/domain/ids.h"
#include "models/domain/string_table.h"

namespace crosshatch {

/// What the tests of one class share.
struct TestGroup {
    std::string_view file;
    /// The enclosing suites, for runners whose class names do not tell tests apart.
    std::string_view suites;
    std::string_view className;

    auto operator<=>(const TestGroup&) const = default;
};

/// A group as one string, for keeping it in a StringTable.
std::string packGroup(const TestGroup& group);
TestGroup unpackGroup(std::string_view packed);

/// Every test that a store has seen, named without its device. Ids never change.
class TestCatalog {
public:
    TestCatalog() = default;
    TestCatalog(StringTable groups, StringTable tests);

    GroupId intern(const TestGroup& group);
    TestId intern(GroupId group, std::string_view name);

    TestGroup group(GroupId id) const { return unpackGroup(m_groups[raw(id)]); }
    GroupId groupOf(TestId test) const;
    TestGroup placeOf(TestId test) const { return group(groupOf(test)); }
    std::string_view name(TestId test) const { return m_tests[raw(test)].substr(sizeof(GroupId)); }
    /// "file::Class::name", less the parts that are empty.
    std::string label(TestId test) const;

    const StringTable& groups() const { return m_groups; }
    /// Each entry is the group's id, little-endian, and then the name.
    const StringTable& tests() const { return m_tests; }

private:
    StringTable m_groups;
    StringTable m_tests;
    std::string m_key;
};

std::string testLabel(const TestGroup& group, std::string_view name);

} // namespace crosshatch
