#pragma once

#include "models/domain/ci_job.h"

#include <map>

namespace crosshatch {

/// An entry of PyTorch's list of disabled tests.
struct DisabledTest {
    /// Stands for every class that starts with it.
    std::string className;
    std::string url;
    /// Empty for all.
    std::vector<std::string> platforms;

    bool operator==(const DisabledTest&) const = default;
};

struct DisabledMatch {
    const DisabledTest* entry = nullptr;
    /// False if the entry is for one operating system, and the job does not tell its own.
    bool certain = false;

    explicit operator bool() const { return entry != nullptr; }
};

/// What the lists that were imported with a run say. Look-ups take names as they were reported.
struct TestLists {
    /// By the test's name.
    std::multimap<std::string, DisabledTest, std::less<>> disabled;
    /// Seconds, by class and name.
    std::map<std::pair<std::string, std::string>, std::uint32_t> slow;
    /// The link to its issue, by the job's name.
    std::map<std::string, std::string> unstable;

    bool empty() const { return disabled.empty() && slow.empty() && unstable.empty(); }
    void merge(const TestLists& other);

    /// By the rule with which PyTorch itself skips them.
    DisabledMatch findDisabled(std::string_view className, std::string_view name,
                               std::string_view column, const JobKey& job) const;
    std::optional<std::uint32_t> findSlow(std::string_view className, std::string_view name) const;
    /// The link, which is empty if only the job's own name calls it unstable.
    std::optional<std::string> findUnstable(std::string_view jobName) const;

    bool operator==(const TestLists&) const = default;
};

} // namespace crosshatch
