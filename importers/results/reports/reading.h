#pragma once

#include "models/domain/report.h"
#include "models/domain/test_lists.h"

#include <optional>

namespace crosshatch {

struct ListedJob {
    CiJob job;
    /// Empty if the file does not say.
    std::string commit;
};

/// All that one file gave. It is empty for an unrelated file.
struct Reading {
    /// Its path inside the archives that hold it, with a leading slash.
    std::string inner;
    /// One for each CI job that the file tells of.
    std::vector<Report> reports;
    std::vector<ListedJob> jobs;
    TestLists lists;
    /// The text of a crosshatch.toml.
    std::optional<std::string> configuration;
    /// The bytes of a file that `export` wrote.
    std::string exported;
    /// It is a file of a trial, and was not read.
    bool isOfTrial = false;

    std::vector<std::string> warnings;
    /// Why nothing could be read of what should be a report. `reports` then holds an empty,
    /// damaged one, so that its tests do not vanish.
    std::string failure;
    /// Why a file of a known kind is of no use, such as one with counts but no tests.
    std::string refusal;

    bool holdsResults() const;
    /// Notes that results may be missing, and warns of the first few faults.
    void damage(const std::string& where, const std::string& what);

    std::size_t faults = 0;
};

inline constexpr std::size_t mostFaultsListed = 5;

} // namespace crosshatch
