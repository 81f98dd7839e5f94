#pragma once

#include "models/domain/test_lists.h"
#include "models/domain/text.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <optional>
#include <span>

namespace crosshatch {

/// What a job's name tells of its column.
struct JobColumn {
    /// Empty if the name does not tell.
    std::string backend;
    /// Only the lack of an accelerator in the name speaks for the backend.
    bool isAssumed = false;
    std::vector<std::string> variants;
};

/// What the path of a report tells of its job.
struct JobInPath {
    std::int64_t id = 0;
    std::uint32_t attempt = 0;
    std::string name;
    std::optional<JobName> artifact;
};

/// How a suite's CI names its jobs and what they leave. It sets all members.
struct CiJobs {
    /// Nothing unless it is the name of a test job.
    std::optional<JobName> (*parseName)(std::string_view name);
    /// Whether the job is one of several that share a suite's tests.
    bool (*isShard)(std::string_view name);
    /// With no `artifact` unless the last of these parts of a path names one.
    JobInPath (*jobOfArtifact)(std::span<const std::string_view> path);
    JobColumn (*columnOf)(const JobName& job);
    /// What the imported lists say of a test or its job, a remark each, for the user.
    std::vector<std::string> (*remarksOn)(const TestLists& lists, std::string_view className,
                                          std::string_view name, std::string_view column,
                                          const JobKey& job);
};

/// What tells, beside a job's name, that tests ran in another way than usual. It sets all members.
struct ColumnVariants {
    /// Whether a folder's whole name is a variant.
    bool (*isFolderOfVariant)(std::string_view name);
    /// Those among the words of a folder's name that also hold a backend.
    std::vector<std::string> (*besideBackend)(const std::vector<std::string>& words);
    /// Those that the recorder's flags show.
    std::vector<std::string> (*ofFlags)(const std::map<std::string, std::string>& flags);
    /// That of a job that runs only disabled tests, many times each.
    std::string_view ofRepeats;
};

// These ask the dialects.
std::optional<JobName> parseJobName(std::string_view name);
bool isShardJob(std::string_view name);
JobColumn columnOfJob(const JobName& job);
std::string_view variantOfRepeats();

/// "cpu/asan+slow".
std::string columnName(std::string_view backend, const std::vector<std::string>& variants);

/// The lower-case runs of letters and digits.
std::vector<std::string> wordsIn(std::string_view name);

/// Empty unless the words hold exactly one, with or without a version as in "cuda12".
std::string knownBackendAmong(const std::vector<std::string>& words);

/// Zero unless the text is all digits.
template <typename Number>
Number digitsIn(std::string_view text)
{
    Number number = 0;
    if (std::ranges::all_of(text, isDigit))
        std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

} // namespace crosshatch
