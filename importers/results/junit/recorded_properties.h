#pragma once

#include "importers/results/junit/case_result.h"
#include "models/domain/report.h"

#include <deque>
#include <unordered_map>

namespace crosshatch {

class Json;

/// The properties of a suite that start so are the recorder's.
inline constexpr std::string_view recorderPrefix = "crosshatch.";

/// What the recorder says of one `<testcase>`.
struct RecordedCase {
    std::string className;
    /// Absent for one that holds only a failed try.
    Outcome outcome = Outcome::Absent;
    std::string message;
    std::vector<std::pair<Outcome, std::string>> failedTries;
    RecordedFacts<std::uint32_t> facts;

    /// Puts right what JUnit lost. The result may then point into this.
    void correct(CaseResult& result) const;
};

/// Reads the recorder's properties, which stand before the testcases that they tell of.
class RecordedProperties {
public:
    explicit RecordedProperties(std::vector<std::string>& warnings) : m_warnings(warnings) {}

    void add(std::string_view name, std::string_view value);
    /// The facts of the next testcase with these names.
    std::optional<RecordedCase> take(std::string_view className, std::string_view name);
    void noteRecord(std::size_t record, const RecordedCase& recorded);
    void finish(Report& report);

private:
    void addRun(const Json& run);
    void addCase(const Json& entry);
    void addOmitted(const Json& group, Omission omission);
    std::string causesOf(const Json& entry);
    void giveUp(const std::string& why);

    std::vector<std::string>& m_warnings;
    std::optional<RecordingDraft> m_draft;
    /// By name.
    std::unordered_map<std::string, std::deque<RecordedCase>> m_waiting;
    /// By class and name. The report of a process that died lists all that it collected.
    std::map<std::pair<std::string, std::string>, Omission> m_omitted;
    bool m_hasGivenUp = false;
    bool m_hasBadPlace = false;
};

} // namespace crosshatch
