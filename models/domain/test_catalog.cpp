#include "models/domain/test_catalog.h"

#include <utility>

namespace crosshatch {

std::string packGroup(const TestGroup& group)
{
    std::string packed(group.file);
    packed += '\0';
    packed += group.suites;
    packed += '\0';
    packed += group.className;
    return packed;
}

TestGroup unpackGroup(std::string_view packed)
{
    const auto first = packed.find('\0');
    const auto second = packed.find('\0', first + 1);
    return {packed.substr(0, first), packed.substr(first + 1, second - first - 1),
            packed.substr(second + 1)};
}

TestCatalog::TestCatalog(StringTable groups, StringTable tests)
    : m_groups(std::move(groups)), m_tests(std::move(tests))
{
}

GroupId TestCatalog::intern(const TestGroup& group)
{
    return GroupId{m_groups.intern(packGroup(group))};
}

TestId TestCatalog::intern(GroupId group, std::string_view name)
{
    m_key.resize(sizeof(GroupId));
    for (std::size_t byte = 0; byte < sizeof(GroupId); ++byte)
        m_key[byte] = static_cast<char>(raw(group) >> (8 * byte));
    m_key += name;
    return TestId{m_tests.intern(m_key)};
}

GroupId TestCatalog::groupOf(TestId test) const
{
    const auto entry = m_tests[raw(test)];
    std::uint32_t id = 0;
    for (std::size_t byte = 0; byte < sizeof(GroupId); ++byte)
        id |= std::uint32_t{static_cast<unsigned char>(entry[byte])} << (8 * byte);
    return GroupId{id};
}

std::string TestCatalog::label(TestId test) const
{
    return testLabel(placeOf(test), name(test));
}

std::string testLabel(const TestGroup& group, std::string_view name)
{
    std::string label;
    for (const auto part : {group.file, group.suites, group.className}) {
        if (!part.empty())
            label.append(part).append("::");
    }
    return label.append(name);
}

} // namespace crosshatch
