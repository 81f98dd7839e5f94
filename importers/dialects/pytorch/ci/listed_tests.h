#pragma once

#include "models/domain/test_lists.h"

namespace crosshatch {

/// What a key may write in place of a test's name; empty if that has no dtype. PyTorch takes off
/// the dtype, and the device before it only if that is cpu, cuda or a plugin's.
std::string_view shortTestName(std::string_view name);

struct DisabledMatch {
    const DisabledTest* entry = nullptr;
    /// False if the entry is for one operating system, and the job does not tell its own.
    bool certain = false;

    explicit operator bool() const { return entry != nullptr; }
};

/// By the rule with which PyTorch itself skips them.
DisabledMatch findDisabled(const TestLists& lists, std::string_view className,
                           std::string_view name, std::string_view column, const JobKey& job);

/// The link, which is empty if only the job's own name calls it unstable.
std::optional<std::string> findUnstable(const TestLists& lists, std::string_view jobName);

std::vector<std::string> remarksOfLists(const TestLists& lists, std::string_view className,
                                        std::string_view name, std::string_view column,
                                        const JobKey& job);

} // namespace crosshatch
