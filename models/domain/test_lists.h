#pragma once

#include "models/domain/ci_job.h"

#include <map>
#include <optional>

namespace crosshatch {

/// An entry of a CI's list of disabled tests.
struct DisabledTest {
    /// Stands for every class that starts with it.
    std::string className;
    std::string url;
    /// Empty for all.
    std::vector<std::string> platforms;

    bool operator==(const DisabledTest&) const = default;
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

    std::optional<std::uint32_t> findSlow(std::string_view className, std::string_view name) const;

    bool operator==(const TestLists&) const = default;
};

} // namespace crosshatch
