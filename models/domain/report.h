#pragma once

#include "models/domain/ci_job.h"
#include "models/domain/ids.h"
#include "models/domain/outcome.h"
#include "models/domain/recording.h"
#include "models/domain/string_table.h"

#include <map>
#include <memory>
#include <optional>

namespace crosshatch {

/// The kinds of report, best first: where two tell of one test in one job, the better decides.
/// Stores hold these numbers.
enum class Evidence : std::uint8_t { Junit, TestRows, Log, ShardSummary, Statuses, JobLine };

inline constexpr std::array<std::string_view, 6> evidenceNames{
    "junit", "test-rows", "log", "shard-summary", "statuses", "job-line"};

/// What a run remembers of a file of results.
struct ReportInfo {
    /// Relative to the folder that was imported.
    std::string path;
    /// Of what the report says, not of its bytes: the same results in another encoding are equal.
    std::string digest;
    /// Microseconds since 1970, or zero if the report does not say.
    std::int64_t startedAt = 0;
    /// Results may be missing from it.
    bool damaged = false;
    std::vector<std::string> columns;
    Evidence evidence = Evidence::Junit;
    /// Intact, but of a kind that leaves tests out, such as a list of failures.
    bool partial = false;
    JobKey job;
    /// Null unless the recorder ran, or the report says where tests were skipped.
    std::shared_ptr<const Recording> recording;

    /// Whether a test that it lacks may have run all the same.
    bool mayLackResults() const { return damaged || partial; }
};

/// One try of one test. The numbers index the tables of its Report.
struct Record {
    std::uint32_t group = 0;
    std::uint32_t name = 0;
    std::uint32_t message = 0;
    DetailId detail{};
    std::uint32_t milliseconds = 0;
    Outcome outcome = Outcome::Absent;
    /// The runner tried again after this, so it is not the verdict.
    bool retried = false;
};

/// What the recorder wrote into a report, before its tests have their final names.
struct RecordingDraft {
    /// With no tests yet.
    Recording recording;
    /// By the index of a record.
    std::vector<std::pair<std::size_t, RecordedFacts<std::uint32_t>>> tests;
};

/// A case whose runner gives its device apart from its name, named as if the name held it.
struct SpeltCase {
    std::string className;
    std::string name;

    explicit operator bool() const { return !name.empty(); }
    auto operator<=>(const SpeltCase&) const = default;
};

/// A file of results as a reader returns it, with every name as the runner wrote it.
struct Report {
    ReportInfo info;
    /// Packed TestGroups.
    StringTable groups;
    StringTable names;
    StringTable messages = tableWithEmptyString();
    StringTable details = tableWithEmptyString();
    std::vector<Record> records;
    /// The revision that it tested, if it says.
    std::string commit;
    /// It shows that its job ran only disabled tests, many times each.
    bool rerunsDisabled = false;
    std::optional<RecordingDraft> recorded;
    /// The "path:line" that raised a skip, by the index of its record.
    std::vector<std::pair<std::size_t, std::uint32_t>> skipPlaces;
    StringTable places;
    /// By the index of a record.
    std::map<std::size_t, SpeltCase> speltCases;
};

} // namespace crosshatch
