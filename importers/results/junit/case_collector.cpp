#include "importers/results/junit/case_collector.h"

#include "importers/results/reports/python_names.h"
#include "importers/results/reports/report_outcomes.h"
#include "importers/results/reports/report_quirks.h"
#include "importers/results/text/text_stream.h"
#include "models/domain/test_catalog.h"
#include "models/suite/first_answer.h"
#include "models/suite/test_identity.h"

#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <unordered_map>

namespace crosshatch {
namespace {

/// Gives each distinct (group, name) a dense number.
class TestNumbers {
public:
    explicit TestNumbers(const Report& report) : m_firstOfName(report.names.size()) {}

    std::uint32_t of(std::uint32_t group, std::uint32_t name)
    {
        // Few names are in two classes, so most need no hashing.
        auto& first = m_firstOfName[name];
        if (!first)
            first = {group, m_count++};
        if (first->first == group)
            return first->second;
        const auto [other, isNew] =
            m_others.try_emplace(std::uint64_t{group} << 32 | name, m_count);
        m_count += isNew ? 1 : 0;
        return other->second;
    }

private:
    /// A group and a number.
    std::vector<std::optional<std::pair<std::uint32_t, std::uint32_t>>> m_firstOfName;
    std::unordered_map<std::uint64_t, std::uint32_t> m_others;
    std::uint32_t m_count = 0;
};

/// For each name, the lowest id of an equal one.
std::vector<std::uint32_t> firstIdsOf(const StringTable& names)
{
    std::vector<std::uint32_t> hashes(names.size());
    for (std::uint32_t id = 0; id < names.size(); ++id)
        hashes[id] = static_cast<std::uint32_t>(XXH3_64bits(names[id].data(), names[id].size()));
    constexpr auto unused = std::numeric_limits<std::uint32_t>::max();
    std::vector<std::uint32_t> slots(std::bit_ceil(4 * hashes.size()), unused);
    std::vector<std::uint32_t> firstIds(names.size());
    for (std::uint32_t id = 0; id < names.size(); ++id) {
        auto at = hashes[id] & (slots.size() - 1);
        while (slots[at] != unused
               && (hashes[slots[at]] != hashes[id] || names[slots[at]] != names[id]))
            at = (at + 1) & (slots.size() - 1);
        firstIds[id] = slots[at] = std::min(slots[at], id);
    }
    return firstIds;
}

} // namespace

void CaseCollector::add(const CaseName& name, const CaseResult& result, std::uint32_t milliseconds)
{
    Record record{.group = rawGroupOf(name), .name = m_report.names.append(name.name)};
    const std::size_t firstRecord = m_report.records.size();
    record.retried = true;
    for (const TryResult& earlier : result.retried)
        addRecord(m_report, record, earlier);
    record.retried = result.isRetried;
    record.milliseconds = milliseconds;
    if (result.last.outcome == Outcome::Skip)
        addSkipPlace(result.last.traceback);
    addRecord(m_report, record, result.last);
    if (!name.typeParam.empty() || !name.valueParam.empty())
        spellDevice(name, firstRecord);
}

void CaseCollector::addSkipPlace(std::string_view text)
{
    // The cases of one test follow each other, and mostly skip at one place.
    if (m_lastPlaceText.empty() || !text.starts_with(m_lastPlaceText)) {
        const auto [place, length] = placeOfSkip(text);
        m_lastPlaceText = text.substr(0, length);
        if (place.empty())
            return;
        m_lastPlace = m_report.places.intern(place);
    }
    m_report.skipPlaces.emplace_back(m_report.records.size(), m_lastPlace);
}

void CaseCollector::spellDevice(const CaseName& name, std::size_t firstRecord)
{
    if (!faultInNames({name.typeParam, name.valueParam}).empty())
        return;
    const auto type = scrubbed(name.typeParam);
    const auto value = scrubbed(name.valueParam);
    SpeltCase spelt = firstAnswerOf<&Dialect::quirks, &ReportQuirks::spellDevice>(
        CaseWithParameters{name.className, name.name, type, value});
    if (!spelt)
        return;
    // Two cases whose parameters print alike are still two tests.
    const SpeltCase reported{std::string(name.className), std::string(name.name)};
    if (m_spellings.try_emplace(spelt, reported).first->second != reported)
        spelt = {reported.className, reported.name + spelt.name.substr(spelt.name.rfind('['))};
    for (std::size_t record = firstRecord; record < m_report.records.size(); ++record)
        m_report.speltCases.emplace(record, spelt);
}

std::string_view CaseCollector::trailingPass() const
{
    const auto& records = m_report.records;
    if (records.empty() || records.back().outcome != Outcome::Pass)
        return {};
    return m_report.names[records.back().name];
}

Report CaseCollector::finish(Runner runner, bool dropLast)
{
    // All at once, which is several times as fast as between the parser's turns.
    const auto firstIds = firstIdsOf(m_report.names);
    for (Record& record : m_report.records)
        record.name = firstIds[record.name];
    const bool isRerunOfDisabled =
        runner == Runner::Pytest && (mentionsRerunOfDisabled(m_report) || repeatsOnPurpose());
    resolveGroups(runner);
    m_report.rerunsDisabled = isRerunOfDisabled;
    if (isRerunOfDisabled)
        markFailuresBesidePasses(m_report);
    else if (runner == Runner::Pytest)
        markRetries();
    if (dropLast)
        m_report.records.pop_back();
    return std::move(m_report);
}

std::uint32_t CaseCollector::rawGroupOf(const CaseName& name)
{
    const auto isSame = [&](const RawGroup& group) {
        return group.className == name.className && group.file == name.file
               && group.innerSuites == name.innerSuites && group.outerSuite == name.outerSuite;
    };
    // Repeats further back are merged by resolveGroups().
    if (m_rawGroups.empty() || !isSame(m_rawGroups.back())) {
        m_rawGroups.push_back({std::string(name.outerSuite), std::string(name.innerSuites),
                               std::string(name.file), std::string(name.className)});
    }
    return static_cast<std::uint32_t>(m_rawGroups.size() - 1);
}

bool CaseCollector::repeatsOnPurpose() const
{
    std::size_t series = 0;
    const Record* previous = nullptr;
    for (const Record& record : m_report.records) {
        if (record.retried)
            continue;
        const bool isSame =
            previous && previous->group == record.group && previous->name == record.name;
        series = isSame ? series + 1 : 1;
        previous = &record;
        const RawGroup& group = m_rawGroups[record.group];
        if (isSame
            && firstAnswerOf<&Dialect::quirks, &ReportQuirks::isDeliberateSeries>(
                series, group.file, group.className))
            return true;
    }
    return false;
}

void CaseCollector::resolveGroups(Runner runner)
{
    std::vector<std::uint32_t> resolved;
    bool anyPython = runner != Runner::Other;
    for (const RawGroup& group : m_rawGroups) {
        const bool python = runner != Runner::Other || group.file.ends_with(".py");
        const auto [file, name] = python ? splitPythonClassName(group.className, group.file)
                                         : PythonClass{group.file, group.className};
        resolved.push_back(m_report.groups.intern(packGroup({file, group.innerSuites, name})));
        anyPython |= python;
    }
    const auto unresolved = anyPython ? std::vector<Record>() : m_report.records;
    for (Record& record : m_report.records) {
        const RawGroup& group = m_rawGroups[record.group];
        record.group = resolved[record.group];
        // pytest reports a file that it could not collect under the module's name.
        if (runner == Runner::Pytest && group.className.empty() && group.file.empty()) {
            const auto file = moduleFile(m_report.names[record.name]);
            record.group = m_report.groups.intern(packGroup({file, "", ""}));
        }
    }
    separateOuterSuites(unresolved);
}

/// A top-level suite's name often holds a date or a machine, so it joins a test's identity only
/// where two such suites use the same class and name.
void CaseCollector::separateOuterSuites(const std::vector<Record>& unresolved)
{
    TestNumbers numbers(m_report);
    std::vector<std::string_view> firstSuite;
    std::vector<bool> shared;
    const auto suiteOf = [&](std::size_t at) -> const std::string& {
        return m_rawGroups[unresolved[at].group].outerSuite;
    };
    for (std::size_t at = 0; at < unresolved.size(); ++at) {
        const auto test = numbers.of(m_report.records[at].group, unresolved[at].name);
        if (test == firstSuite.size()) {
            firstSuite.emplace_back(suiteOf(at));
            shared.push_back(false);
        }
        shared[test] = shared[test] || firstSuite[test] != suiteOf(at);
    }
    for (std::size_t at = 0; at < unresolved.size(); ++at) {
        Record& record = m_report.records[at];
        if (!shared[numbers.of(record.group, record.name)])
            continue;
        auto group = unpackGroup(m_report.groups[record.group]);
        const auto suites =
            suiteOf(at) + (group.suites.empty() ? "" : "::") + std::string(group.suites);
        group.suites = suites;
        record.group = m_report.groups.intern(packGroup(group));
    }
}

void CaseCollector::markRetries()
{
    StringTable rowGroups;
    std::vector<std::uint32_t> rowGroupOf;
    for (std::uint32_t id = 0; id < m_report.groups.size(); ++id) {
        const auto group = unpackGroup(m_report.groups[id]);
        rowGroupOf.push_back(
            rowGroups.intern(packGroup({plainFile(group.file), group.suites, group.className})));
    }

    TestNumbers numbers(m_report);
    std::vector<std::uint32_t> testOf;
    testOf.reserve(m_report.records.size());
    std::vector<bool> seen;
    bool hasRepeats = false;
    for (const Record& record : m_report.records) {
        const auto test = testOf.emplace_back(numbers.of(rowGroupOf[record.group], record.name));
        if (test == seen.size())
            seen.push_back(false);
        hasRepeats = hasRepeats || seen[test];
        seen[test] = seen[test] || !record.retried;
    }
    if (hasRepeats)
        markPytestRetries(m_report, testOf, m_suites);
}

} // namespace crosshatch
