#pragma once

#include "importers/results/junit/case_result.h"
#include "importers/results/junit/pytest_repeats.h"
#include "models/domain/report.h"

namespace crosshatch {

/// Where a `<testcase>` stands and what it is called, as the XML has it.
struct CaseName {
    std::string_view outerSuite;
    std::string_view innerSuites;
    std::string_view file;
    std::string_view className;
    std::string_view name;
    std::string_view typeParam;
    std::string_view valueParam;
};

enum class Runner : std::uint8_t { Other, Pytest, Unittest };

/// Gathers the testcases of a file. What names and repeats mean depends on the runner, which may
/// show itself only late in the file, so they are settled at the end.
class CaseCollector {
public:
    /// Marks the start of another top-level suite.
    void startSuite() { m_suites.push_back({m_report.records.size()}); }
    /// It ended as it should, and its header counts that many tests.
    void endSuite(std::size_t declaredTests) { m_suites.back().declaredTests = declaredTests; }
    void add(const CaseName& name, const CaseResult& result, std::uint32_t milliseconds);

    std::size_t recordCount() const { return m_report.records.size(); }

    /// The name of the last record if it is a bare pass, else empty.
    std::string_view trailingPass() const;
    /// `dropLast` leaves out the last record, though it still shows that earlier tries failed.
    Report finish(Runner runner, bool dropLast);

private:
    struct RawGroup {
        std::string outerSuite;
        std::string innerSuites;
        std::string file;
        std::string className;
    };

    std::uint32_t rawGroupOf(const CaseName& name);
    void addSkipPlace(std::string_view text);
    void spellDevice(const CaseName& name, std::size_t firstRecord);
    bool repeatsOnPurpose() const;
    void resolveGroups(Runner runner);
    void separateOuterSuites(const std::vector<Record>& unresolved);
    void markRetries();

    Report m_report;
    std::vector<RawGroup> m_rawGroups;
    std::string m_lastPlaceText;
    std::uint32_t m_lastPlace = 0;
    /// The reported class and name that each spelling was first given to.
    std::map<SpeltCase, SpeltCase> m_spellings;
    /// The first is for testcases outside any suite.
    std::vector<SuiteExtent> m_suites{SuiteExtent{}};
};

} // namespace crosshatch
