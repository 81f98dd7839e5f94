#pragma once

#include "models/domain/error.h"

#include <map>
#include <set>
#include <vector>

namespace crosshatch {

struct ImportSummary {
    std::string run;
    std::size_t addedReports = 0;
    /// Reports that the run already had.
    std::size_t repeatedReports = 0;
    /// Files in folders that are no reports.
    std::size_t otherFiles = 0;
    /// By column: why the reports went there.
    std::map<std::string, std::set<std::string>> columns;
    std::vector<Diagnostic> warnings;
    /// By column: what its sources cannot tell.
    std::map<std::string, std::set<std::string>> caveats;
    /// The crosshatch.toml files that applied.
    std::vector<std::string> configurations;
    /// Earlier reports that a job's name has now placed in another column.
    std::size_t movedReports = 0;
    /// CI jobs, lists of disabled, slow or unstable tests, and an export's notes that were read.
    std::size_t jobs = 0;
    std::size_t lists = 0;
    std::size_t notes = 0;
    std::string project;
    /// Why the run is in it, as words that follow "since".
    std::string projectReason;
    /// Earlier runs that turned out to be of that project, and have joined it.
    std::vector<std::string> joinedRuns;

    std::string text() const;
    std::string projectText() const;
    /// Warns that another project, which may be the same, has notes on the run's cells.
    void warnOfHiddenNotes(const std::string& other, std::size_t count);
};

} // namespace crosshatch
