#include "importers/results/rows/stable_names.h"

#include "models/domain/test_catalog.h"
#include "models/domain/text.h"
#include "models/suite/test_identity.h"

#include <algorithm>
#include <set>

namespace crosshatch {
namespace {

/// "Suite.Test" of GoogleTest, or a sentence of Catch2. No Python function has such a name.
bool isNameOfCppTest(std::string_view name, bool isInClass)
{
    const bool mayBeGenerated = name.starts_with("test") && (isInClass || !contains(name, "."));
    return !mayBeGenerated
           && name.substr(0, name.find_first_of("[(:")).find_first_of(". ") != name.npos;
}

/// A doctest is named by the dotted path of its object, which holds its module or package.
bool mayBeDoctest(std::string_view name, std::string_view file)
{
    auto folders = split(beforeLast(file, '.'), "/");
    if (!folders.empty() && folders.back() == "__init__")
        folders.pop_back();
    return !folders.empty() && std::ranges::count(split(name, "."), folders.back()) > 0;
}

/// Where the "@group" starts that xdist appends under --dist=loadgroup, or npos.
std::size_t workerGroupIn(std::string_view name)
{
    const auto bracket = name.rfind(']');
    const auto at = name.find('@', bracket == name.npos ? 0 : bracket);
    // A generated name may hold the operator: "test_op_@_float32".
    return at == name.npos || at == 0 || at + 1 == name.size() || name[at - 1] == '_' ? name.npos
                                                                                      : at;
}

} // namespace

StableNames::StableNames(const Report& report) : m_report(report)
{
    findPrograms();
    if (report.names.mayHold("@"))
        dropWorkerGroups();
    if (report.names.mayHold("0x") || report.names.mayHold("'>"))
        dropAddresses();
}

std::string_view StableNames::classOf(std::uint32_t group) const
{
    return m_isProgram[group] ? "" : unpackGroup(m_report.groups[group]).className;
}

StableNames::Name StableNames::nameOf(const Record& record) const
{
    const Test test(record.group, record.name);
    auto name = m_report.names[record.name];
    if (const auto found = m_withoutWorkerGroup.find(test); found != m_withoutWorkerGroup.end())
        name = found->second;
    const auto found = m_withoutAddresses.find(test);
    return found == m_withoutAddresses.end() ? Name{name} : Name{found->second, name};
}

void StableNames::findPrograms()
{
    std::vector<TestGroup> groups;
    std::vector<bool> mayBeProgram;
    for (std::uint32_t id = 0; id < m_report.groups.size(); ++id) {
        groups.push_back(unpackGroup(m_report.groups[id]));
        mayBeProgram.push_back(groups.back().file.ends_with(".py"));
    }
    m_isProgram.resize(groups.size());
    for (const Record& record : m_report.records) {
        if (!mayBeProgram[record.group])
            continue;
        const auto name = m_report.names[record.name];
        const TestGroup& group = groups[record.group];
        mayBeProgram[record.group] = isNameOfCppTest(name, !group.className.empty());
        m_isProgram[record.group] =
            mayBeProgram[record.group]
            && (m_isProgram[record.group] || !mayBeDoctest(name, group.file));
    }
    for (std::size_t id = 0; id < groups.size(); ++id) {
        std::string file(m_isProgram[id] ? beforeLast(groups[id].file, '.') : groups[id].file);
        if (m_isProgram[id] && !groups[id].className.empty())
            file += "/" + replaced(groups[id].className, '.', '/');
        if (m_isProgram[id] && file.ends_with("/exe"))
            file[file.size() - 4] = '.';
        m_files.push_back(std::move(file));
    }
}

void StableNames::dropWorkerGroups()
{
    std::map<std::pair<std::uint32_t, std::string_view>, std::set<std::uint32_t>> namesakes;
    for (const Record& record : m_report.records) {
        const auto name = m_report.names[record.name];
        if (!contains(name, "@")
            || (!m_files[record.group].ends_with(".py") && !m_isProgram[record.group]))
            continue;
        if (const auto at = workerGroupIn(name); at != name.npos)
            namesakes[{record.group, name.substr(0, at)}].insert(record.name);
    }
    // A test is in one group, so several suffixes of one name are something else.
    for (const auto& [test, names] : namesakes) {
        if (names.size() == 1)
            m_withoutWorkerGroup.emplace(Test(test.first, *names.begin()), test.second);
    }
}

void StableNames::dropAddresses()
{
    std::map<std::pair<std::uint32_t, std::string>, std::size_t> counts;
    for (const Record& record : m_report.records) {
        const auto reported = m_report.names[record.name];
        if (!contains(reported, "0x") && !contains(reported, "'>"))
            continue;
        const auto [name, earlier] = nameOf(record);
        auto stable = earlier.empty() ? withoutAddresses(name) : std::string(name);
        if (stable == name)
            continue;
        // Objects that differ only by their addresses are told apart by their order.
        if (const auto number = ++counts[{record.group, stable}]; number > 1)
            stable.insert(stable.rfind("…") + std::string_view("…").size(),
                          "#" + std::to_string(number));
        m_withoutAddresses.emplace(Test(record.group, record.name), std::move(stable));
    }
}

} // namespace crosshatch
